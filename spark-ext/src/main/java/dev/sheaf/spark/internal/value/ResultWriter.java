package dev.sheaf.spark.internal.value;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Result;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.types.DataType;

/** Presents one row's part of a {@link Result}. */
public interface ResultWriter extends RowWriter {
    DataType dataType();

    /**
     * A writer for one thread that is done with each value before it asks for the next, and never reads the fields in
     * {@code unread}.
     */
    default RowWriter forImmediateUse(Set<String> unread) {
        return this;
    }

    /** Makes the writer for one call. */
    interface Factory {
        ResultWriter create(Operation operation, ElementType type, boolean stacked);
    }

    /** The first output alone, after {@code finish}. A failed matrix shows only by its NaN. */
    record Bare(Presentation presentation, UnaryOperator<Stack> finish) implements ResultWriter {
        public static ResultWriter matrix(Operation operation, ElementType type, boolean stacked) {
            return new Bare(new Presentation(Output.Form.MATRIX, type, stacked), UnaryOperator.identity());
        }

        @Override
        public DataType dataType() {
            return presentation.dataType();
        }

        @Override
        public Object write(Result result, int from, int[] dims) {
            return presentation.write(finish.apply(new Stack(dims, result.get(0), from)));
        }

        @Override
        public RowWriter forImmediateUse(Set<String> unread) {
            if (presentation.form() != Output.Form.MATRIX
                    || presentation.stacked()
                    || presentation.type().isComplex()) {
                return this;
            }
            RowEncoder encoder = new RowEncoder(1);
            return (result, from, dims) -> {
                Stack matrix = finish.apply(new Stack(dims, result.get(0), from));
                encoder.clear();
                encoder.add(0, Output.Form.MATRIX, matrix.batch());
                return encoder.fill(matrix.from()).getStruct(0, 3);
            };
        }
    }
}
