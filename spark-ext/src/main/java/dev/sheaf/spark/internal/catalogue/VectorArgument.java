package dev.sheaf.spark.internal.catalogue;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import dev.sheaf.spark.internal.math.Rearrangements;
import dev.sheaf.spark.internal.value.BatchDims;
import dev.sheaf.spark.internal.value.Entries;
import dev.sheaf.spark.internal.value.MatrixReader;
import dev.sheaf.spark.internal.value.Stack;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DoubleType;
import org.jspecify.annotations.Nullable;

/** A vector that stands for one row of a table. Like the row, it is missing as a whole when any part of it is NULL. */
record VectorArgument(MatrixArgument matrix, boolean arrayOfDoubles) {
    static final String HELP = "An array of numbers, an MLlib vector, or a matrix of one row or column.";

    static VectorArgument of(CallSite call, String column) {
        MatrixReader reader = call.column(
                column,
                "an array of numbers, such as array(x1, x2), an MLlib vector, or a matrix of one row or column",
                type -> MatrixReader.of(type)
                        .filter(any ->
                                !any.stacked() && (MatrixReader.isColumn(type) || !(type instanceof ArrayType))));
        return new VectorArgument(
                call.argument(column, reader),
                call.type(column) instanceof ArrayType array && array.elementType() instanceof DoubleType);
    }

    static VectorArgument real(CallSite call, String column) {
        VectorArgument vector = of(call, column);
        call.realMatrix(column);
        return vector;
    }

    ElementType type() {
        return matrix.type();
    }

    /** The vector as one column, or null if it is missing. */
    @Nullable
    Stack read(Object[] row, ElementType type) {
        if (isMissing(row[matrix.index()])) {
            return null;
        }
        Stack value = matrix.read(row, type);
        if (value.shape().cols() == 1) {
            return value;
        }
        Batch column = Batch.allocate(type, new Shape(Rearrangements.vectorLength(matrix.name(), value), 1), 1);
        Entries.copy(value.batch(), value.firstEntry(), column, 0, value.entries());
        return new Stack(BatchDims.NONE, column, 0);
    }

    /** The entries in double precision, part by part, or null if the vector is missing. They must not be changed. */
    double @Nullable [] doubles(Object[] row) {
        if (arrayOfDoubles) {
            return isMissing(row[matrix.index()]) ? null : ((ArrayData) row[matrix.index()]).toDoubleArray();
        }
        Stack column = read(row, type().widen(ElementType.F64));
        if (column == null) {
            return null;
        }
        double[] all = column.batch().doubles();
        int length = column.batch().stride();
        return all.length == length
                ? all
                : Arrays.copyOfRange(all, column.from() * length, (column.from() + 1) * length);
    }

    private static boolean isMissing(@Nullable Object value) {
        if (value instanceof ArrayData array) {
            for (int i = 0; i < array.numElements(); i++) {
                if (array.isNullAt(i)) {
                    return true;
                }
            }
        }
        return value == null;
    }
}
