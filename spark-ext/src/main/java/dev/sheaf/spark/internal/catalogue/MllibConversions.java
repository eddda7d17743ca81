package dev.sheaf.spark.internal.catalogue;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.spark.internal.math.Rearrangements;
import dev.sheaf.spark.internal.value.ColumnTypes;
import dev.sheaf.spark.internal.value.Entries;
import dev.sheaf.spark.internal.value.Presentation;
import dev.sheaf.spark.internal.value.Stack;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataType;

/** Functions that give MLlib's types. MLlib is loaded only when one of them is called. */
final class MllibConversions {
    private static final byte DENSE = 1;

    static final List<Definition> ALL = List.of(
            Definition.named("la_to_mllib", "A real matrix as an MLlib `DenseMatrix`.")
                    .column("a", "A real matrix or stack.")
                    .returns("A `Matrix`, or for a stack an array of them.")
                    .example("SELECT la_matrix(la_to_mllib(array(array(1, 2))))", "{1, 2, [1.0, 2.0]}")
                    .body(call -> convert(call, SQLDataTypes.MatrixType(), MllibConversions::matrix)),
            Definition.named("la_to_mllib_vector", "A real row or column as an MLlib `DenseVector`.")
                    .column("a", "A real matrix of one row or one column, or a stack of them.")
                    .returns("A `Vector`, or for a stack an array of them.")
                    .example("SELECT la_to_mllib_vector(array(1, 2))", "[1.0,2.0]")
                    .body(call -> convert(call, SQLDataTypes.VectorType(), MllibConversions::vector)));

    private MllibConversions() {}

    private static Body convert(CallSite call, DataType type, Function<Stack, Object[]> fields) {
        MatrixArgument a = call.realMatrix("a");
        return new Body.PerRow(ColumnTypes.perMatrix(type, a.stacked()), row -> {
            Stack stack = a.read(row, ElementType.F64);
            return Presentation.perMatrix(
                    stack.count(), a.stacked(), i -> new GenericInternalRow(fields.apply(stack.matrix(i))));
        });
    }

    /** Marked as transposed, which is MLlib's word for row-major. */
    private static Object[] matrix(Stack matrix) {
        return new Object[] {
            DENSE, matrix.shape().rows(), matrix.shape().cols(), null, null, values(matrix, matrix.entries()), true
        };
    }

    private static Object[] vector(Stack vector) {
        return new Object[] {DENSE, null, null, values(vector, Rearrangements.vectorLength("a", vector))};
    }

    private static ArrayData values(Stack matrix, int length) {
        return Entries.toArray(matrix.batch(), matrix.firstEntry(), Entries.REAL, length);
    }
}
