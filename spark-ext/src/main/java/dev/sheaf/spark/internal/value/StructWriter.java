package dev.sheaf.spark.internal.value;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Presents a result as a struct, with a field for each output. */
public final class StructWriter implements ResultWriter {
    private static final UTF8String[] STATUS_LABELS = Arrays.stream(Status.values())
            .map(status -> UTF8String.fromString(status.label()))
            .toArray(UTF8String[]::new);
    private static final ArrayData ABSENT = new GenericArrayData(new Object[0]);

    private final Operation operation;
    private final List<Output> outputs;
    private final boolean stacked;
    private final boolean withStatus;

    private StructWriter(Operation operation, ElementType type, boolean stacked, boolean withStatus) {
        this.operation = operation;
        this.outputs = operation.outputs(type, Collections.nCopies(operation.arity(), new Shape(0, 0)));
        this.stacked = stacked;
        this.withStatus = withStatus;
    }

    public static ResultWriter withStatus(Operation operation, ElementType type, boolean stacked) {
        return new StructWriter(operation, type, stacked, true);
    }

    public static ResultWriter withoutStatus(Operation operation, ElementType type, boolean stacked) {
        return new StructWriter(operation, type, stacked, false);
    }

    /** A status as a result's field holds it. */
    public static UTF8String label(Status status) {
        return STATUS_LABELS[status.ordinal()];
    }

    @Override
    public StructType dataType() {
        StructType struct = new StructType();
        for (Output output : outputs) {
            struct = struct.add(output.name(), presentation(output).dataType(), isNullIfAbsent(output));
        }
        return withStatus ? struct.add("status", ColumnTypes.perMatrix(DataTypes.StringType, stacked), false) : struct;
    }

    @Override
    public InternalRow write(Result result, int from, int[] dims) {
        return new LazyRow(outputs.size() + (withStatus ? 1 : 0)) {
            private static final long serialVersionUID = 1;

            @Override
            @Nullable
            Object build(int ordinal) {
                int count = (int) BatchDims.count(dims);
                if (ordinal == outputs.size()) {
                    return Presentation.perMatrix(count, stacked, i -> label(result.status(from + i)));
                }
                Output output = outputs.get(ordinal);
                if (!operation.reports(output.name(), result, from, from + count)) {
                    return isNullIfAbsent(output) ? null : ABSENT;
                }
                return presentation(output).write(new Stack(dims, result.get(output.name()), from));
            }
        };
    }

    @Override
    public RowWriter forImmediateUse(Set<String> unread) {
        return stacked || outputs.stream().anyMatch(output -> output.type().isComplex()) ? this : new Encoding(unread);
    }

    private Presentation presentation(Output output) {
        return new Presentation(output.form(), output.type(), stacked);
    }

    private boolean isNullIfAbsent(Output output) {
        return output.form() == Output.Form.SCALAR && !stacked;
    }

    /** Writes single, real matrices' results, and lays the row out again only when it must. */
    private final class Encoding implements RowWriter {
        private final Set<String> unread;
        private final RowEncoder encoder = new RowEncoder(outputs.size() + (withStatus ? 1 : 0));
        private @Nullable Result laidOut;
        private Status status = Status.OK;

        /** A bit for each output. */
        private int reported;

        Encoding(Set<String> unread) {
            this.unread = unread;
        }

        @Override
        public InternalRow write(Result result, int matrix, int[] dims) {
            int reports = 0;
            for (int i = 0; i < outputs.size(); i++) {
                reports |= operation.reports(outputs.get(i).name(), result, matrix, matrix + 1) ? 1 << i : 0;
            }
            if (result != laidOut || result.status(matrix) != status || reports != reported) {
                laidOut = result;
                status = result.status(matrix);
                reported = reports;
                layOut(result);
            }
            return encoder.fill(matrix);
        }

        private void layOut(Result result) {
            encoder.clear();
            for (int i = 0; i < outputs.size(); i++) {
                Output output = outputs.get(i);
                boolean absent = (reported & 1 << i) == 0;
                if (unread.contains(output.name()) || (absent && isNullIfAbsent(output))) {
                    encoder.addNull(i);
                } else if (absent) {
                    encoder.addEmptyArray(i);
                } else {
                    encoder.add(i, output.form(), result.get(output.name()));
                }
            }
            if (withStatus) {
                encoder.add(outputs.size(), label(status));
            }
        }
    }
}
