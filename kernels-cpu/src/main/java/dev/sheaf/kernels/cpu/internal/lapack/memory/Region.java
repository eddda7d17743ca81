package dev.sheaf.kernels.cpu.internal.lapack.memory;

import java.util.stream.Stream;

/** The entries of a matrix that lie between two of its diagonals. */
public enum Region {
    ALL(Region.ANY, Region.ANY),
    LOWER(Region.ANY, 0),
    UPPER(0, Region.ANY),
    STRICTLY_LOWER(Region.ANY, -1),
    STRICTLY_UPPER(-1, Region.ANY),
    HESSENBERG(1, Region.ANY),
    TRIDIAGONAL(1, 1);

    /** More diagonals than a matrix can have, and yet safe to add to an index. */
    private static final int ANY = 1 << 30;

    private final int below;
    private final int above;

    Region(int below, int above) {
        this.below = below;
        this.above = above;
    }

    public static Region triangle(boolean lower) {
        return lower ? LOWER : UPPER;
    }

    public static Region strictTriangle(boolean lower) {
        return lower ? STRICTLY_LOWER : STRICTLY_UPPER;
    }

    /** The same entries of a transpose. */
    public Region transposed() {
        return Stream.of(values())
                .filter(region -> region.below == above && region.above == below)
                .findFirst()
                .orElseThrow();
    }

    public boolean isLower() {
        return above <= 0;
    }

    public boolean hasDiagonal() {
        return below >= 0 && above >= 0;
    }

    int firstRow(int col) {
        return Math.max(0, col - above);
    }

    /** One past the last row, in a matrix with this many. */
    int endRow(int col, int rows) {
        return Math.min(rows, col + below + 1);
    }
}
