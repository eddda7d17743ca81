package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

/**
 * One complex matrix for each lane, as two real views of one array. Each row of real parts is followed by its imaginary
 * parts, so a real step serves either part, or both at once through {@link #stacked}.
 */
public record PackC128(PackF64 re, PackF64 im) {
    /** Zeros. Both parts and their stack are tiled. */
    public static PackC128 tiled(int rows, int cols) {
        return unstack(PackF64.tiled(2 * rows, cols));
    }

    /** Zeros, row after row with nothing between. */
    public static PackC128 dense(int rows, int cols) {
        return unstack(PackF64.dense(2 * rows, cols));
    }

    private static PackC128 unstack(PackF64 stack) {
        return new PackC128(stack.everyRow(0, 2), stack.everyRow(1, 2));
    }

    /** The array that holds both parts. */
    public double[] data() {
        return re.data();
    }

    /** The number of rows. */
    public int rows() {
        return re.rows();
    }

    /** The number of columns. */
    public int cols() {
        return re.cols();
    }

    /** The distance from an entry to the one below it. */
    public int rowStep() {
        return re.rowStep();
    }

    /** The distance from an entry to the one on its right. */
    public int colStep() {
        return re.colStep();
    }

    /** The distance from an entry's real part to its imaginary part. */
    public int imagStep() {
        return im.origin() - re.origin();
    }

    /** The index in {@link #data} of an entry's real part. */
    public int at(int row, int col) {
        return re.at(row, col);
    }

    /** The real matrix of twice the height whose rows take turns between the parts. Not for a transposed view. */
    public PackF64 stacked() {
        return new PackF64(data(), re.origin(), 2 * rows(), cols(), imagStep(), colStep());
    }

    /** The real matrix [re im] of twice the width. Only for the whole of a dense pack. */
    public PackF64 sideBySide() {
        return new PackF64(data(), re.origin(), rows(), 2 * cols(), rowStep(), colStep());
    }

    /** The transpose, not conjugated, as a view. */
    public PackC128 transposed() {
        return new PackC128(re.transposed(), im.transposed());
    }

    /** The block that starts at an entry, as a view. */
    public PackC128 block(int row, int col, int height, int width) {
        return new PackC128(re.block(row, col, height, width), im.block(row, col, height, width));
    }

    /** The view with rows and columns in reverse order, in which an upper triangle is a lower one. */
    public PackC128 reversed() {
        return new PackC128(re.reversed(), im.reversed());
    }

    /** The diagonal as a column, as a view. */
    public PackC128 diagonal() {
        return new PackC128(re.diagonal(), im.diagonal());
    }

    /** The way between this pack and a batch. */
    public PackingF64 packing() {
        return new PackingF64(re, im);
    }

    /** Copies as many entries of {@code source} as this pack has. */
    public void copy(PackC128 source) {
        CopiesF64.copy(source.re, re);
        CopiesF64.copy(source.im, im);
    }

    /** As {@link #copy}, for the upper triangle alone. */
    public void copyUpper(PackC128 source) {
        CopiesF64.upper(source.re, re);
        CopiesF64.upper(source.im, im);
    }

    /** Replaces every entry with its conjugate. */
    public void conjugate() {
        double[] data = data();
        for (int col = 0; col < cols(); col++) {
            for (int at = im.at(0, col), end = im.at(rows(), col), step = rowStep(); at != end; at += step) {
                zero(LANES).sub(fromArray(LANES, data, at)).intoArray(data, at);
            }
        }
    }

    /** Sets every entry to zero. */
    public void setZero() {
        re.setZero();
        im.setZero();
    }

    /** Sets the entries below the diagonal to zero. */
    public void setZeroBelowDiagonal() {
        re.setZeroBelowDiagonal();
        im.setZeroBelowDiagonal();
    }

    /** Sets the diagonal to one and the whole of the rest of the array to zero, so it is not for views. */
    public void setIdentity() {
        re.setIdentity();
    }
}
