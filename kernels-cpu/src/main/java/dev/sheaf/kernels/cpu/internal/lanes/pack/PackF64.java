package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.zero;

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
    /** Zeros, in the order of a batch's entries. Only such a pack can be read from a batch or written to one. */
    public static PackF64 rowMajor(int rows, int cols) {
        return new PackF64(new double[rows * cols * WIDTH], 0, rows, cols, cols * WIDTH, WIDTH);
    }

    /** Zeros, in contiguous columns. These lie an odd number of vectors apart, to spread a row over the cache's sets. */
    public static PackF64 columnMajor(int rows, int cols) {
        int colStep = (rows | 1) * WIDTH;
        return new PackF64(new double[colStep * cols], 0, rows, cols, WIDTH, colStep);
    }

    /** A row of zeros whose entries are all one vector. */
    public static PackF64 repeated(int cols) {
        return new PackF64(new double[WIDTH], 0, 1, cols, WIDTH, 0);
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

    /** The view with rows and columns in reverse order, in which an upper triangle is a lower one. */
    public PackF64 reversed() {
        return new PackF64(data, at(rows - 1, cols - 1), rows, cols, -rowStep, -colStep);
    }

    /** The diagonal of a square pack as a column, as a view. */
    public PackF64 diagonal() {
        return new PackF64(data, origin, rows, 1, rowStep + colStep, colStep);
    }

    /** The entries of a row-major pack as one column, as a view. */
    public PackF64 flattened() {
        return new PackF64(data, origin, rows * cols, 1, WIDTH, WIDTH);
    }

    /** Sets every entry to zero. */
    public void setZero() {
        setDiagonalMatrix(0);
    }

    /** Sets the diagonal to one and the rest to zero. */
    public void setIdentity() {
        setDiagonalMatrix(1);
    }

    private void setDiagonalMatrix(double diagonal) {
        for (int col = 0; col < cols; col++) {
            for (int at = at(0, col), end = at(rows, col); at != end; at += rowStep) {
                zero(LANES).intoArray(data, at);
            }
            if (col < rows) {
                broadcast(LANES, diagonal).intoArray(data, at(col, col));
            }
        }
    }
}
