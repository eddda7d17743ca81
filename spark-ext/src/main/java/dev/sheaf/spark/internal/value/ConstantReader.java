package dev.sheaf.spark.internal.value;

import dev.sheaf.kernels.ElementType;
import org.jspecify.annotations.Nullable;

/** Reads a constant once, however many rows it goes with. */
public final class ConstantReader implements MatrixReader {
    private final MatrixReader reader;
    private volatile @Nullable Stack constant;

    public ConstantReader(MatrixReader reader) {
        this.reader = reader;
    }

    @Override
    public ElementType type() {
        return reader.type();
    }

    @Override
    public boolean stacked() {
        return reader.stacked();
    }

    @Override
    public Stack read(Object value, ElementType type, SizeLimit limit) {
        Stack stack = constant;
        if (stack == null || stack.type() != type) {
            stack = reader.read(value, type, limit);
            constant = stack;
        }
        return stack;
    }
}
