package dev.sheaf.spark.internal.value;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import java.util.Arrays;

/**
 * One row's matrices: a run of a batch, which no one changes once it is filled. A single matrix has no dimensions.
 *
 * @param from the first matrix's place in the batch
 */
public record Stack(int[] dims, Batch batch, int from) {
    public ElementType type() {
        return batch.type();
    }

    public Shape shape() {
        return batch.shape();
    }

    public int count() {
        return (int) BatchDims.count(dims);
    }

    /** Entries in all matrices together. */
    public int entries() {
        return (int) (count() * shape().size());
    }

    /** The first entry's place in the batch. */
    public int firstEntry() {
        return (int) (from * shape().size());
    }

    public Stack matrix(int index) {
        return new Stack(BatchDims.NONE, batch, from + index);
    }

    /** The matrix at {@code index} once this stack is stretched to {@code common}. */
    public Stack matrixAt(int[] common, int index) {
        return matrix(BatchDims.source(dims, common, index));
    }

    /** Stretched to {@code common}, copies {@code count} matrices from {@code first} on to {@code target}. */
    public void copyTo(int[] common, int first, int count, Batch target, int at) {
        if (Arrays.equals(dims, common)) {
            batch.copyTo(from + first, target, at, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            batch.copyTo(from + BatchDims.source(dims, common, first + i), target, at + i, 1);
        }
    }

    /** The same values in another precision, or as complex numbers. */
    public Stack as(ElementType type, SizeLimit limit) {
        if (type == type()) {
            return this;
        }
        Stack converted = limit.allocate(type, dims, shape());
        for (int part = 0; part < type().parts(); part++) {
            Entries.copyPart(batch, firstEntry(), part, converted.batch, 0, part, entries());
        }
        return converted;
    }

    @Override
    public String toString() {
        return describe(dims, shape());
    }

    public static String describe(int[] dims, Shape shape) {
        return dims.length == 0 ? "a " + shape + " matrix" : "a " + Arrays.toString(dims) + " stack of " + shape;
    }
}
