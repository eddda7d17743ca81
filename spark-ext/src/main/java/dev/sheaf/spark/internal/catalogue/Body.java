package dev.sheaf.spark.internal.catalogue;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.spark.internal.value.ColumnTypes;
import dev.sheaf.spark.internal.value.MatrixRow;
import dev.sheaf.spark.internal.value.ResultWriter;
import dev.sheaf.spark.internal.value.Stack;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.types.DataType;

/** What a call computes, once its argument types and options are known. Arguments are never NULL. */
public sealed interface Body {
    DataType dataType();

    /** Plain Java, a row at a time: for work that costs no more than reading the row. */
    record PerRow(DataType dataType, Function<Object[], Object> function) implements Body {
        static PerRow matrix(ElementType type, boolean stacked, Function<Object[], Stack> function) {
            return new PerRow(ColumnTypes.matrix(type, stacked), row -> new MatrixRow(function.apply(row), stacked));
        }
    }

    /** An operation that backends compute in batches, in the widest type of its arguments. */
    record Batched(Operation operation, List<MatrixArgument> arguments, ElementType type, ResultWriter writer)
            implements Body {
        Batched(Operation operation, List<MatrixArgument> arguments) {
            this(operation, arguments, MatrixArgument.widest(arguments));
        }

        private Batched(Operation operation, List<MatrixArgument> arguments, ElementType type) {
            this(operation, arguments, type, new ResultWriter(operation, type, MatrixArgument.anyStacked(arguments)));
        }

        @Override
        public DataType dataType() {
            return writer.dataType();
        }

        public Stack[] read(Object[] row) {
            Stack[] stacks = new Stack[arguments.size()];
            Arrays.setAll(stacks, i -> arguments.get(i).read(row, type));
            return stacks;
        }
    }
}
