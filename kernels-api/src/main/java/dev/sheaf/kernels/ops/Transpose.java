package dev.sheaf.kernels.ops;

import dev.sheaf.kernels.Shape;

/** What is done to a matrix before it is used. */
public enum Transpose {
    /** Nothing. */
    NONE,
    /** It is transposed. */
    T,
    /** It is transposed and conjugated. */
    H;

    /** The shape that a matrix then has. */
    public Shape apply(Shape shape) {
        return this == NONE ? shape : new Shape(shape.cols(), shape.rows());
    }
}
