package dev.sheaf.benchmarks.internal;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;

/** Reads and moves the entries of a {@code float[]} or a {@code double[]}, so that a peer is written once for both. */
final class Values {
    private Values() {}

    static Object allocate(ElementType type, int length) {
        return type.isSingle() ? new float[length] : new double[length];
    }

    static double get(Object array, int index) {
        return array instanceof double[] doubles ? doubles[index] : ((float[]) array)[index];
    }

    static void set(Object array, int index, double value) {
        if (array instanceof double[] doubles) {
            doubles[index] = value;
        } else {
            ((float[]) array)[index] = (float) value;
        }
    }

    /** Copies one matrix of a batch to a row-major array. */
    static void load(Batch source, int matrix, Object target) {
        System.arraycopy(source.array(), matrix * source.stride(), target, 0, source.stride());
    }

    /** Copies the start of a row-major array to one matrix of a batch. */
    static void store(Object source, Batch target, int matrix) {
        System.arraycopy(source, 0, target.array(), matrix * target.stride(), target.stride());
    }

    /** Copies one matrix of a batch to a column-major array. */
    static void loadColumns(Batch source, int matrix, Object target) {
        int rows = source.shape().rows();
        int cols = source.shape().cols();
        gather(source.array(), matrix * source.stride(), 1, cols, target, 0, cols, rows);
    }

    /** Copies a matrix whose entry (i, j) lies at {@code start + i * rowStep + j * colStep} to a batch. */
    static void store(Object source, int start, int rowStep, int colStep, Batch target, int matrix) {
        Shape shape = target.shape();
        gather(source, start, rowStep, colStep, target.array(), matrix * target.stride(), shape.rows(), shape.cols());
    }

    private static void gather(
            Object source, int start, int outerStep, int innerStep, Object target, int to, int outer, int inner) {
        for (int i = 0; i < outer; i++) {
            int from = start + i * outerStep;
            int line = to + i * inner;
            if (source instanceof double[] doubles && target instanceof double[] copy) {
                for (int j = 0; j < inner; j++) {
                    copy[line + j] = doubles[from + j * innerStep];
                }
            } else if (source instanceof float[] floats && target instanceof float[] copy) {
                for (int j = 0; j < inner; j++) {
                    copy[line + j] = floats[from + j * innerStep];
                }
            }
        }
    }
}
