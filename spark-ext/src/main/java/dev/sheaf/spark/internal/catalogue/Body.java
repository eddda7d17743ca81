package dev.sheaf.spark.internal.catalogue;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.spark.internal.aggregate.Aggregation;
import dev.sheaf.spark.internal.value.Presentation;
import dev.sheaf.spark.internal.value.ResultWriter;
import dev.sheaf.spark.internal.value.Stack;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** What a call computes, once its argument types and options are known. Only an aggregate sees NULL arguments. */
public sealed interface Body {
    DataType dataType();

    /** Plain Java, a row at a time: for work that costs no more than reading the row. */
    record PerRow(DataType dataType, Function<Object[], @Nullable Object> function) implements Body {
        static PerRow of(Presentation presentation, Function<Object[], Stack> function) {
            return new PerRow(presentation.dataType(), row -> presentation.write(function.apply(row)));
        }

        static PerRow matrix(ElementType type, boolean stacked, Function<Object[], Stack> function) {
            return of(new Presentation(Output.Form.MATRIX, type, stacked), function);
        }

        /** A function of two matrices, in the wider of their types. */
        static PerRow binary(Output.Form form, List<MatrixArgument> pair, BinaryOperator<Stack> function) {
            ElementType type = MatrixArgument.widest(pair);
            return of(
                    new Presentation(form, type, MatrixArgument.anyStacked(pair)),
                    row -> function.apply(
                            pair.get(0).read(row, type), pair.get(1).read(row, type)));
        }
    }

    /** An operation that backends compute in batches, with all arguments read as {@code type}. */
    record Batched(Operation operation, List<MatrixArgument> arguments, ElementType type, ResultWriter writer)
            implements Body {
        @Override
        public DataType dataType() {
            return writer.dataType();
        }

        public Stack[] read(Object[] row) {
            Stack[] stacks = new Stack[arguments.size()];
            for (int i = 0; i < stacks.length; i++) {
                stacks[i] = arguments.get(i).read(row, type);
            }
            return stacks;
        }
    }

    /** One result for a group of rows. */
    record Aggregate(Aggregation<?, ?> aggregation) implements Body {
        @Override
        public DataType dataType() {
            return aggregation.dataType();
        }
    }
}
