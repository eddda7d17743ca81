package dev.sheaf.kernels;

/** The size of a matrix. Either dimension may be zero. */
public record Shape(int rows, int cols) {
    /** Checks that neither dimension is negative. */
    public Shape {
        if (rows < 0 || cols < 0) {
            throw new IllegalArgumentException("a matrix cannot be " + rows + "x" + cols);
        }
    }

    /** The number of entries. */
    public long size() {
        return (long) rows * cols;
    }

    /** The smaller dimension, LAPACK's k. */
    public int min() {
        return Math.min(rows, cols);
    }

    /** The larger dimension. */
    public int max() {
        return Math.max(rows, cols);
    }

    @Override
    public String toString() {
        return rows + "x" + cols;
    }
}
