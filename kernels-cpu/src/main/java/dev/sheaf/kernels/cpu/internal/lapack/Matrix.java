package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Pointer;

/** A column-major matrix of any element type in native memory: an operand of LAPACK. */
final class Matrix {
    private final ElementType type;
    private final boolean single;
    private final int parts;
    private final int rows;
    private final int cols;
    private final int stride;
    private final Pointer memory;
    private final ByteBuffer bytes;
    private final FloatBuffer floatView;
    private final DoubleBuffer doubleView;
    private final FloatPointer floats;
    private final DoublePointer doubles;

    Matrix(ElementType type, Pointer memory, int rows, int cols) {
        this(type, memory, rows, cols, Math.max(1, rows));
    }

    private Matrix(ElementType type, Pointer memory, int rows, int cols, int stride) {
        this.type = type;
        this.single = type.isSingle();
        this.parts = type.parts();
        this.rows = rows;
        this.cols = cols;
        this.stride = stride;
        this.memory = memory;
        this.bytes = new BytePointer(memory).asByteBuffer().order(ByteOrder.nativeOrder());
        this.floatView = bytes.asFloatBuffer();
        this.doubleView = bytes.asDoubleBuffer();
        this.floats = new FloatPointer(memory);
        this.doubles = new DoublePointer(memory);
    }

    /** The top left block of this size, over the same memory. */
    Matrix corner(int height, int width) {
        return block(0, 0, height, width);
    }

    /** The block of this size that starts at an entry, over the same memory. */
    Matrix block(int row, int col, int height, int width) {
        long offset = height == 0 || width == 0 ? 0 : (row + (long) col * stride) * type.bytes();
        Pointer rest = new Arena.Span(memory.address() + offset, memory.capacity() - offset);
        return new Matrix(type, rest, height, width, stride);
    }

    ElementType type() {
        return type;
    }

    int rows() {
        return rows;
    }

    int cols() {
        return cols;
    }

    /** The smaller dimension. */
    int min() {
        return Math.min(rows, cols);
    }

    /** LAPACK's leading dimension. */
    int stride() {
        return stride;
    }

    FloatPointer floats() {
        return floats;
    }

    DoublePointer doubles() {
        return doubles;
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

    /** Fills this from the top left of one matrix of a batch, and returns what {@link #largest} would. */
    double load(Batch source, int matrix) {
        return load(source, matrix, Region.ALL);
    }

    /** Loads one region, and zeros the rest without reading it. */
    double load(Batch source, int matrix, Region region) {
        return load(source.array(), matrix * source.stride(), source.shape().cols() * parts, parts, region);
    }

    /** Loads one region of the source's transpose. */
    double loadTransposed(Batch source, int matrix, Region region) {
        return load(
                source.array(), matrix * source.stride(), parts, source.shape().cols() * parts, region);
    }

    /** Loads the source's rows from {@code first} on. */
    double loadRows(Batch source, int matrix, int first) {
        int rowStep = source.shape().cols() * parts;
        return load(source.array(), matrix * source.stride() + first * rowStep, rowStep, parts, Region.ALL);
    }

    /** Copies the top left block of the target's shape to one of its matrices, and tells whether it is finite. */
    boolean store(Batch target, int matrix) {
        return store(target, matrix, Region.ALL);
    }

    /** Stores one region, and zeros around it. */
    boolean store(Batch target, int matrix, Region region) {
        Object array = target.array();
        int height = target.shape().rows();
        int width = target.shape().cols();
        long largest = 0;
        for (int row = 0; row < height; row++) {
            int start = matrix * target.stride() + row * width * parts;
            int first = Math.min(region.firstCol(row), width);
            int end = region.endCol(row, width);
            clear(array, start, start + first * parts);
            clear(array, start + end * parts, start + width * parts);
            for (int part = 0; part < parts; part++) {
                int from = index(row, first) + part;
                int to = start + first * parts + part;
                for (int col = first; col < end; col++, from += stride * parts, to += parts) {
                    double value = part(from);
                    largest = Math.max(largest, magnitudeBits(value));
                    if (single) {
                        ((float[]) array)[to] = (float) value;
                    } else {
                        ((double[]) array)[to] = value;
                    }
                }
            }
        }
        return Double.isFinite(Double.longBitsToDouble(largest));
    }

    /** Becomes the transpose of one matrix of a batch, by a plain copy. This must not be a block. */
    void copyTransposedFrom(Batch source, int matrix) {
        if (single) {
            floatView.put(0, source.floats(), matrix * source.stride(), source.stride());
        } else {
            doubleView.put(0, source.doubles(), matrix * source.stride(), source.stride());
        }
    }

    /** The reverse of {@link #copyTransposedFrom}. */
    void copyTransposedTo(Batch target, int matrix) {
        if (single) {
            floatView.get(0, target.floats(), matrix * target.stride(), target.stride());
        } else {
            doubleView.get(0, target.doubles(), matrix * target.stride(), target.stride());
        }
    }

    private double load(Object array, int start, int rowStep, int colStep, Region region) {
        long largest = 0;
        for (int col = 0; col < cols; col++) {
            int first = Math.min(region.firstRow(col), rows);
            int end = region.endRow(col, rows);
            clear(col, 0, first);
            clear(col, end, rows);
            for (int part = 0; part < parts; part++) {
                int from = start + first * rowStep + col * colStep + part;
                int to = index(first, col) + part;
                for (int row = first; row < end; row++, from += rowStep, to += parts) {
                    double value = single ? ((float[]) array)[from] : ((double[]) array)[from];
                    largest = Math.max(largest, magnitudeBits(value));
                    setPart(to, value);
                }
            }
        }
        return Double.longBitsToDouble(largest);
    }

    private void clear(int col, int firstRow, int endRow) {
        for (int i = index(firstRow, col), end = index(endRow, col); i < end; i++) {
            setPart(i, 0);
        }
    }

    private void clear(Object array, int from, int to) {
        if (single) {
            Arrays.fill((float[]) array, from, to, 0);
        } else {
            Arrays.fill((double[]) array, from, to, 0);
        }
    }

    private void scaleEntry(int row, int col, int shift) {
        int index = index(row, col);
        setPart(index, Scaling.scale(part(index), shift));
        if (parts == 2) {
            setPart(index + 1, Scaling.scale(part(index + 1), shift));
        }
    }

    /** Magnitudes order as their bits do, with NaN on top, and an integer maximum is much the cheaper. */
    private static long magnitudeBits(double value) {
        return Double.doubleToRawLongBits(value) & Long.MAX_VALUE;
    }

    private int index(int row, int col) {
        return (row + col * stride) * parts;
    }

    private double part(int index) {
        return single ? bytes.getFloat(index * Float.BYTES) : bytes.getDouble(index * Double.BYTES);
    }

    private void setPart(int index, double value) {
        if (single) {
            bytes.putFloat(index * Float.BYTES, (float) value);
        } else {
            bytes.putDouble(index * Double.BYTES, value);
        }
    }
}
