package dev.sheaf.spark.internal.value;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import java.util.Locale;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.vectorized.ColumnarArray;

/** Reads a flat, row-major array whose shape is given beside it. */
public final class FlatArrays {
    private FlatArrays() {}

    public static Stack read(
            ArrayData values, Numbers numbers, int[] dims, Shape shape, ElementType type, SizeLimit limit) {
        checkLength(values, "values", dims, shape);
        if (values instanceof ColumnarArray vector && numbers.areEntriesOf(type) && !hasNull(vector)) {
            int count = limit.admit(type, dims, shape);
            Batch copy = type.isSingle()
                    ? Batch.of(vector.toFloatArray(), count, shape.rows(), shape.cols())
                    : Batch.of(vector.toDoubleArray(), count, shape.rows(), shape.cols());
            return new Stack(dims, copy, 0);
        }
        Stack stack = limit.allocate(type, dims, shape);
        numbers.copy(values, stack, 0, Entries.REAL);
        return stack;
    }

    private static boolean hasNull(ColumnarArray vector) {
        for (int i = 0; i < vector.numElements(); i++) {
            if (vector.isNullAt(i)) {
                return true;
            }
        }
        return false;
    }

    static void checkLength(ArrayData array, String what, int[] dims, Shape shape) {
        double needed = BatchDims.count(dims) * shape.size();
        if (array.numElements() != needed) {
            throw InvalidValue.malformed(String.format(
                    Locale.ROOT,
                    "%s needs %.0f %s, not %d",
                    Stack.describe(dims, shape),
                    needed,
                    what,
                    array.numElements()));
        }
    }
}
