package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.ElementType;
import org.bytedeco.javacpp.Pointer;

/** An operand of LAPACK, with the work on its entries that comes before and after a routine. */
final class Matrix extends Operand {
    Matrix(ElementType type, Pointer memory, int rows, int cols) {
        this(type, memory, rows, cols, Math.max(1, rows));
    }

    private Matrix(ElementType type, Pointer memory, int rows, int cols, int stride) {
        super(type, memory, rows, cols, stride);
    }

    /** The top left block of this size, over the same memory. */
    Matrix corner(int height, int width) {
        return block(0, 0, height, width);
    }

    /** The block of this size that starts at an entry, over the same memory. */
    Matrix block(int row, int col, int height, int width) {
        Pointer start = height == 0 || width == 0 ? from(0, 0) : from(row, col);
        return new Matrix(type(), start, height, width, stride());
    }

    Complex get(int row, int col) {
        int index = index(row, col);
        return new Complex(part(index), parts == 2 ? part(index + 1) : 0);
    }

    /** Rounds to the element type; a real matrix drops the imaginary part. */
    void set(int row, int col, Complex value) {
        int index = index(row, col);
        setPart(index, value.re());
        if (parts == 2) {
            setPart(index + 1, value.im());
        }
    }

    void setIdentity() {
        for (int col = 0; col < cols; col++) {
            for (int row = 0; row < rows; row++) {
                set(row, col, Complex.real(row == col ? 1 : 0));
            }
        }
    }

    void clear() {
        for (int col = 0; col < cols; col++) {
            clear(col, 0, rows);
        }
    }

    /** Drops the imaginary parts that a Hermitian matrix cannot have. */
    void makeDiagonalReal() {
        for (int i = 0; parts == 2 && i < min(); i++) {
            setPart(index(i, i) + 1, 0);
        }
    }

    void conjugate() {
        for (int col = 0; parts == 2 && col < cols; col++) {
            for (int i = index(0, col) + 1, end = index(rows, col); i < end; i += 2) {
                setPart(i, -part(i));
            }
        }
    }

    /** Multiplies by 2^shift. */
    void scale(int shift) {
        scale(Region.ALL, shift);
    }

    /** Multiplies the entries of a region by 2^shift. */
    void scale(Region region, int shift) {
        for (int col = 0; shift != 0 && col < cols; col++) {
            for (int i = index(region.firstRow(col), col), end = index(region.endRow(col, rows), col); i < end; i++) {
                setPart(i, Scaling.scale(part(i), shift));
            }
        }
    }

    /** Multiplies each entry by 2 to the sum of the shifts of its row and its column. */
    void scale(int[] rowShifts, int[] colShifts) {
        for (int col = 0; col < cols; col++) {
            for (int row = 0; row < rows; row++) {
                scaleEntry(row, col, rowShifts[row] + colShifts[col]);
            }
        }
    }

    void scaleRows(int[] shifts) {
        for (int row = 0; row < rows; row++) {
            for (int col = 0; shifts[row] != 0 && col < cols; col++) {
                scaleEntry(row, col, shifts[row]);
            }
        }
    }

    /** The larger of |re| and |im| in one entry. */
    double largestPart(int row, int col) {
        int index = index(row, col);
        return parts == 1 ? Math.abs(part(index)) : Math.max(Math.abs(part(index)), Math.abs(part(index + 1)));
    }

    double largestInRow(int row) {
        long largest = 0;
        for (int col = 0; col < cols; col++) {
            largest = Math.max(largest, magnitudeBits(largestPart(row, col)));
        }
        return Double.longBitsToDouble(largest);
    }

    /** The largest magnitude of a real or imaginary part, which is finite only if they all are. */
    double largest() {
        long largest = 0;
        for (int col = 0; col < cols; col++) {
            for (int i = index(0, col), end = index(rows, col); i < end; i++) {
                largest = Math.max(largest, magnitudeBits(part(i)));
            }
        }
        return Double.longBitsToDouble(largest);
    }

    boolean isFinite() {
        return Double.isFinite(largest());
    }

    boolean hasZeroOnDiagonal() {
        for (int i = 0; i < min(); i++) {
            if (largestPart(i, i) == 0) {
                return true;
            }
        }
        return false;
    }

    /** The sum of |entry|^2 over the first {@code height} rows of a column. */
    double sumOfSquares(int col, int height) {
        double sum = 0;
        for (int i = index(0, col), end = index(height, col); i < end; i++) {
            sum += part(i) * part(i);
        }
        return sum;
    }

    private void scaleEntry(int row, int col, int shift) {
        int index = index(row, col);
        setPart(index, Scaling.scale(part(index), shift));
        if (parts == 2) {
            setPart(index + 1, Scaling.scale(part(index + 1), shift));
        }
    }
}
