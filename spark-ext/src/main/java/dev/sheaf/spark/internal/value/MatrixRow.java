package dev.sheaf.spark.internal.value;

import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;

/** A stack dressed as its {@link ColumnTypes#matrix} struct. The next Sheaf call takes the stack back out, uncopied. */
public final class MatrixRow extends LazyRow {
    private static final long serialVersionUID = 1;

    private final Stack stack;
    private final int rowsOrdinal;

    public MatrixRow(Stack stack, boolean stacked) {
        super((stacked ? 3 : 2) + stack.type().parts());
        this.stack = stack;
        this.rowsOrdinal = stacked ? 1 : 0;
    }

    Stack stack() {
        return stack;
    }

    @Override
    Object build(int ordinal) {
        return switch (ordinal - rowsOrdinal) {
            case -1 -> UnsafeArrayData.fromPrimitiveArray(stack.dims());
            case 0 -> stack.shape().rows();
            case 1 -> stack.shape().cols();
            case 2 -> Entries.toArray(stack.batch(), stack.firstEntry(), Entries.REAL, stack.entries());
            default -> Entries.toArray(stack.batch(), stack.firstEntry(), Entries.IMAG, stack.entries());
        };
    }
}
