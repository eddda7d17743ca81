package dev.sheaf.spark.internal.aggregate;

import dev.sheaf.kernels.Shape;
import dev.sheaf.spark.internal.value.BatchDims;
import dev.sheaf.spark.internal.value.InvalidValue;
import dev.sheaf.spark.internal.value.Stack;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The batch dimensions and shape that all the values of a group must share. */
record Extent(int[] dims, Shape shape) {
    static Extent of(Stack value) {
        return new Extent(value.dims(), value.shape());
    }

    static Extent read(ByteBuffer in) {
        int[] dims = new int[in.getInt()];
        Arrays.setAll(dims, i -> in.getInt());
        return new Extent(dims, new Shape(in.getInt(), in.getInt()));
    }

    void write(ByteBuffer out) {
        out.putInt(dims.length);
        Arrays.stream(dims).forEach(out::putInt);
        out.putInt(shape.rows()).putInt(shape.cols());
    }

    int bytes() {
        return (dims.length + 3) * Integer.BYTES;
    }

    int matrices() {
        return (int) BatchDims.count(dims);
    }

    int entries() {
        return (int) (matrices() * shape.size());
    }

    void requireSame(Extent other) {
        if (!shape.equals(other.shape) || !Arrays.equals(dims, other.dims)) {
            throw InvalidValue.shapeMismatch("one row of a group holds " + this + " and another " + other);
        }
    }

    @Override
    public String toString() {
        return Stack.describe(dims, shape);
    }
}
