package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.zero;

import java.util.Arrays;

/**
 * One matrix for each lane, interleaved: entry (i, j) of all of them is the vector at {@code data[at(i, j)]}.
 *
 * <p>Views share the data and differ in their steps, so one loop serves rows and columns, forwards and backwards.
 * Making a view allocates: kernels make theirs when they are prepared.
 *
 * @param origin the index of entry (0, 0)
 * @param rowStep the distance from an entry to the one below it
 * @param colStep the distance from an entry to the one on its right
 */
public record PackF64(double[] data, int origin, int rows, int cols, int rowStep, int colStep) {
    /** Ones, in as many rows and columns as a step asks for. A whole tile may be read from any entry. */
    public static final PackF64 ONES = new PackF64(new double[TILE * WIDTH], 0, 1, 1, 0, 0);

    /** No rows and no columns. */
    public static final PackF64 EMPTY = dense(0, 0);

    static {
        Arrays.fill(ONES.data, 1);
    }

    /**
     * Zeros, with spare entries before and after each row, so that a tile may hang over either edge. Steps that ask for a
     * tiled pack may overwrite those. Rows lie an odd number of vectors apart, which spreads a column over the cache's
     * sets, and no entry straddles two {@link CacheLines}.
     */
    public static PackF64 tiled(int rows, int cols) {
        int spare = (TILE - 1) * WIDTH;
        int rowStep = ((cols + TILE - 1) | 1) * WIDTH;
        double[] data = new double[spare + rows * rowStep + CacheLines.BYTES / Double.BYTES];
        return new PackF64(data, spare + CacheLines.gapBefore(data) / Double.BYTES, rows, cols, rowStep, WIDTH);
    }

    /** Zeros, row after row with nothing between. */
    public static PackF64 dense(int rows, int cols) {
        return new PackF64(new double[rows * cols * WIDTH], 0, rows, cols, cols * WIDTH, WIDTH);
    }

    /** The index in {@link #data} of an entry's first lane. */
    public int at(int row, int col) {
        return origin + row * rowStep + col * colStep;
    }

    /** An entry of one lane's matrix. */
    public double get(int row, int col, int lane) {
        return data[at(row, col) + lane];
    }

    /** Sets an entry of one lane's matrix. */
    public void set(int row, int col, int lane, double value) {
        data[at(row, col) + lane] = value;
    }

    /** The transpose, as a view. */
    public PackF64 transposed() {
        return new PackF64(data, origin, cols, rows, colStep, rowStep);
    }

    /** The block that starts at an entry, as a view. */
    public PackF64 block(int row, int col, int height, int width) {
        return new PackF64(data, at(row, col), height, width, rowStep, colStep);
    }

    /** One row out of each group of {@code stride}, as a view. */
    public PackF64 everyRow(int first, int stride) {
        return new PackF64(data, at(first, 0), rows / stride, cols, stride * rowStep, colStep);
    }

    /** The view with rows and columns in reverse order, in which an upper triangle is a lower one. */
    public PackF64 reversed() {
        return new PackF64(data, at(rows - 1, cols - 1), rows, cols, -rowStep, -colStep);
    }

    /** The diagonal as a column, as a view. */
    public PackF64 diagonal() {
        return new PackF64(data, origin, Math.min(rows, cols), 1, rowStep + colStep, colStep);
    }

    /** Sets every entry to zero. */
    public void setZero() {
        setZeroFromDiagonal(-cols);
    }

    /** Sets the entries below the diagonal to zero. */
    public void setZeroBelowDiagonal() {
        setZeroFromDiagonal(1);
    }

    /** Sets the diagonal to one and the whole of the rest of the array to zero, so it is not for views. */
    public void setIdentity() {
        Arrays.fill(data, 0);
        for (int at = origin, step = rowStep + colStep, end = at + Math.min(rows, cols) * step; at != end; at += step) {
            broadcast(LANES, 1).intoArray(data, at);
        }
    }

    private void setZeroFromDiagonal(int subdiagonal) {
        for (int col = 0; col < Math.min(cols, rows - subdiagonal); col++) {
            for (int at = at(Math.max(0, col + subdiagonal), col), end = at(rows, col); at != end; at += rowStep) {
                zero(LANES).intoArray(data, at);
            }
        }
    }
}
