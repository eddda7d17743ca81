package dev.sheaf.kernels.ops;

import dev.sheaf.kernels.Shape;

/** The side from which a square matrix acts on another. */
public enum Side {
    LEFT,
    RIGHT;

    /** The dimension of {@code other} that must be the square matrix's order. */
    public int order(Shape other) {
        return this == LEFT ? other.rows() : other.cols();
    }

    String dimension() {
        return this == LEFT ? "rows" : "columns";
    }
}
