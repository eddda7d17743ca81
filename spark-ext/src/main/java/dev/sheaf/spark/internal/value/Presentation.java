package dev.sheaf.spark.internal.value;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Output;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;

/**
 * How the matrices of a stack appear in a row: as a matrix, or as the arrays or scalars that they store as columns. If
 * {@code stacked}, the value gains a level.
 */
public record Presentation(Output.Form form, ElementType type, boolean stacked) {
    public DataType dataType() {
        return switch (form) {
            case MATRIX -> ColumnTypes.matrix(type, stacked);
            case ARRAY -> ColumnTypes.perMatrix(ColumnTypes.arrayOf(ColumnTypes.scalar(type)), stacked);
            case SCALAR -> ColumnTypes.perMatrix(ColumnTypes.scalar(type), stacked);
        };
    }

    public Object write(Stack stack) {
        return switch (form) {
            case MATRIX -> new MatrixRow(stack, stacked);
            case ARRAY -> perMatrix(stack.count(), stacked, i -> scalars(stack.matrix(i)));
            case SCALAR -> stacked ? scalars(stack) : scalar(stack.batch(), stack.firstEntry());
        };
    }

    /** The one matrix's value, or for a stack an array of them. */
    public static Object perMatrix(int count, boolean stacked, IntFunction<Object> value) {
        return stacked ? array(count, value) : value.apply(0);
    }

    public static ArrayData array(int length, IntFunction<Object> element) {
        Object[] elements = new Object[length];
        Arrays.setAll(elements, element);
        return new GenericArrayData(elements);
    }

    private ArrayData scalars(Stack stack) {
        return type.isComplex()
                ? array(stack.entries(), i -> scalar(stack.batch(), stack.firstEntry() + i))
                : Entries.toArray(stack.batch(), stack.firstEntry(), Entries.REAL, stack.entries());
    }

    private Object scalar(Batch batch, int entry) {
        return switch (type) {
            case F32 -> (Object) batch.floats()[entry];
            case F64 -> (Object) batch.doubles()[entry];
            case I32 -> (Object) batch.ints()[entry];
            case C64, C128 ->
                new GenericInternalRow(
                        new Object[] {Array.get(batch.array(), 2 * entry), Array.get(batch.array(), 2 * entry + 1)});
        };
    }
}
