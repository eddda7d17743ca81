package dev.sheaf.kernels.cpu.internal.lapack.memory;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.cpu.internal.lapack.steps.Scaling;
import org.bytedeco.javacpp.Pointer;

/** An operand of LAPACK, with the work on its entries that comes before and after a routine. */
public final class Matrix extends Operand {
    /** The most terms of a running sum. A longer one is halved, so its error grows with the logarithm of its length. */
    private static final int MOST_TERMS = 128;

    Matrix(ElementType type, Pointer memory, Tile tile, int rows, int cols) {
        this(type, memory, tile, rows, cols, Math.max(1, rows));
    }

    private Matrix(ElementType type, Pointer memory, Tile tile, int rows, int cols, int stride) {
        super(type, memory, tile, rows, cols, stride);
    }

    /** The top left block of this size, over the same memory. */
    public Matrix corner(int height, int width) {
        return block(0, 0, height, width);
    }

    /** The block of this size that starts at an entry, over the same memory. */
    public Matrix block(int row, int col, int height, int width) {
        Pointer start = height == 0 || width == 0 ? from(0, 0) : from(row, col);
        return new Matrix(type(), start, tile, height, width, stride());
    }

    public Complex get(int row, int col) {
        int index = index(row, col);
        return new Complex(part(index), parts == 2 ? part(index + 1) : 0);
    }

    /** Rounds to the element type; a real matrix drops the imaginary part. */
    public void set(int row, int col, Complex value) {
        int index = index(row, col);
        setPart(index, value.re());
        if (parts == 2) {
            setPart(index + 1, value.im());
        }
    }

    public void setIdentity() {
        clear();
        for (int i = 0; i < min(); i++) {
            setPart(index(i, i), 1);
        }
    }

    public void clear() {
        for (tile.start(rows, 0, cols); tile.exists(); tile.next()) {
            tile.clear();
            tile.write(this);
        }
    }

    /** Clears what lies outside a region. */
    public void keep(Region region) {
        for (tile.start(rows, 0, cols); tile.exists(); tile.next()) {
            tile.read(this);
            tile.keep(region);
            tile.write(this);
        }
    }

    /** Drops the imaginary parts that a Hermitian matrix cannot have. */
    public void makeDiagonalReal() {
        for (int i = 0; parts == 2 && i < min(); i++) {
            setPart(index(i, i) + 1, 0);
        }
    }

    public void conjugate() {
        for (int col = 0; parts == 2 && col < cols; col++) {
            for (int i = index(0, col) + 1, end = index(rows, col); i < end; i += 2) {
                setPart(i, -part(i));
            }
        }
    }

    public void swapRows(int first, int second) {
        for (int col = 0; col < cols; col++) {
            swapEntries(index(first, col), index(second, col));
        }
    }

    public void swapColumns(int first, int second) {
        for (int row = 0; row < rows; row++) {
            swapEntries(index(row, first), index(row, second));
        }
    }

    /** One step of elimination, in the columns before {@code endCol}. A zero pivot must stand above zeros. */
    public void eliminateBelow(int step, int endCol) {
        Complex pivot = get(step, step);
        for (int row = step + 1; row < rows && !pivot.isZero(); row++) {
            set(row, step, get(row, step).over(pivot));
        }
        for (int col = step + 1; col < endCol; col++) {
            Complex top = get(step, col);
            for (int row = step + 1; row < rows; row++) {
                set(row, col, get(row, col).minus(get(row, step).times(top)));
            }
        }
    }

    /** Multiplies by 2^shift. */
    public void scale(int shift) {
        if (shift != 0) {
            setScaled(this, 0, cols, shift);
        }
    }

    /** Sets some columns to those of a matrix that is no taller, or of this one, times 2^shift. */
    public void setScaled(Matrix source, int firstCol, int endCol, int shift) {
        // A power that is out of range goes in steps.
        int most = Scaling.maxExponent(type()) - 1;
        for (tile.start(source.rows, firstCol, endCol); tile.exists(); tile.next()) {
            tile.read(source);
            tile.scale(shift % most);
            for (int i = Math.abs(shift / most); i > 0; i--) {
                tile.scale(shift < 0 ? -most : most);
            }
            tile.write(this);
        }
    }

    /** Multiplies the entries of a region by 2^shift. */
    public void scale(Region region, int shift) {
        for (int col = 0; shift != 0 && col < cols; col++) {
            for (int i = index(region.firstRow(col), col), end = index(region.endRow(col, rows), col); i < end; i++) {
                setPart(i, Scaling.scale(part(i), shift));
            }
        }
    }

    /** Multiplies each entry by 2 to the sum of the shifts of its row and its column. */
    public void scale(int[] rowShifts, int[] colShifts) {
        for (int col = 0; col < cols; col++) {
            int top = index(0, col);
            int colShift = colShifts[col];
            for (int i = 0, toRow = parts - 1; i < rows * parts; i++) {
                setPart(top + i, Scaling.scale(part(top + i), rowShifts[i >> toRow] + colShift));
            }
        }
    }

    public void scaleRows(int[] shifts) {
        for (int row = 0; row < rows; row++) {
            for (int col = 0; shifts[row] != 0 && col < cols; col++) {
                scaleEntry(row, col, shifts[row]);
            }
        }
    }

    /** The larger of |re| and |im| in one entry. */
    public double largestPart(int row, int col) {
        int index = index(row, col);
        return parts == 1 ? Math.abs(part(index)) : Math.max(Math.abs(part(index)), Math.abs(part(index + 1)));
    }

    public double largestInRow(int row) {
        long largest = 0;
        for (int col = 0; col < cols; col++) {
            largest = Math.max(largest, Runs.magnitudeBits(largestPart(row, col)));
        }
        return Double.longBitsToDouble(largest);
    }

    /** The largest magnitude of a real or imaginary part, which is finite only if they all are. */
    public double largest() {
        return largest(0, cols);
    }

    /** As {@link #largest()}, in some columns. */
    public double largest(int firstCol, int endCol) {
        long largest = 0;
        for (tile.start(rows, firstCol, endCol); tile.exists(); tile.next()) {
            tile.read(this);
            largest = Math.max(largest, tile.largestBits());
        }
        return Double.longBitsToDouble(largest);
    }

    public boolean isFinite() {
        return Double.isFinite(largest());
    }

    public boolean hasZeroOnDiagonal() {
        for (int i = 0; i < min(); i++) {
            if (largestPart(i, i) == 0) {
                return true;
            }
        }
        return false;
    }

    /** The sum of |entry|^2 over the first {@code height} rows of a column. */
    public double sumOfSquares(int col, int height) {
        return sumOfSquaredParts(index(0, col), index(height, col));
    }

    private double sumOfSquaredParts(int start, int end) {
        if (end - start > MOST_TERMS) {
            int middle = (start + end) >>> 1;
            return sumOfSquaredParts(start, middle) + sumOfSquaredParts(middle, end);
        }
        double sum = 0;
        for (int i = start; i < end; i++) {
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

    private void swapEntries(int first, int second) {
        for (int part = 0; part < parts; part++) {
            double kept = part(first + part);
            setPart(first + part, part(second + part));
            setPart(second + part, kept);
        }
    }
}
