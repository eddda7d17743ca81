package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;

import java.util.Arrays;

/**
 * A complex upper triangle with a real diagonal, as a real one of twice the order: each entry becomes [re -im; im re].
 * Its singular values and the lengths of its columns are those of the original, twice each.
 */
public final class EmbeddingC128 {
    private static final PackF64 MINUS_ONES = new PackF64(new double[WIDTH], 0, 1, Integer.MAX_VALUE, 0, 0);

    static {
        Arrays.fill(MINUS_ONES.data(), -1);
    }

    private final PackC128 triangle;
    private final PackF64 real;
    private final PackC128 evenColumns;
    private final PackC128 oddColumns;

    /** Room for what the upper triangle of {@code triangle} will hold. */
    public EmbeddingC128(PackC128 triangle) {
        this.triangle = triangle;
        real = PackF64.tiled(2 * triangle.rows(), 2 * triangle.cols());
        evenColumns = new PackC128(corners(0, 0), corners(1, 0));
        oddColumns = new PackC128(corners(0, 1), corners(1, 1));
    }

    /** The real triangle. */
    public PackF64 real() {
        return real;
    }

    /** Brings it up to date. */
    public void update() {
        evenColumns.copyUpper(triangle);
        CopiesF64.scaledUpper(triangle.im(), MINUS_ONES, oddColumns.re());
        CopiesF64.upper(triangle.re(), oddColumns.im());
    }

    private PackF64 corners(int row, int col) {
        return real.everyRow(row, 2).transposed().everyRow(col, 2).transposed();
    }
}
