package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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
        this.floats = new FloatPointer(memory);
        this.doubles = new DoublePointer(memory);
    }

    /** The top left block of this size, over the same memory. */
    Matrix corner(int height, int width) {
        return new Matrix(type, memory, height, width, stride);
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

    /** Multiplies the entries on and above the diagonal by 2^shift. */
    void scaleUpper(int shift) {
        for (int col = 0; shift != 0 && col < cols; col++) {
            scaleColumn(col, Math.min(col + 1, rows), shift);
        }
    }

    /** Multiplies by 2^shift. */
    void scale(int shift) {
        for (int col = 0; shift != 0 && col < cols; col++) {
            scaleColumn(col, rows, shift);
        }
    }

    /** The sum of |entry|^2 over the first {@code height} rows of a column. */
    double sumOfSquares(int col, int height) {
        double sum = 0;
        for (int i = index(0, col), end = index(height, col); i < end; i++) {
            sum += part(i) * part(i);
        }
        return sum;
    }

    /**
     * Copies in one matrix of a batch of this shape.
     *
     * @return the largest magnitude of a real or imaginary part, which is finite only if they all are
     */
    double load(Batch source, int matrix) {
        Object array = source.array();
        int start = matrix * source.stride();
        // Magnitudes order as their bits do, with NaN on top, and an integer maximum is much the cheaper.
        long largest = 0;
        for (int col = 0; col < cols; col++) {
            for (int part = 0; part < parts; part++) {
                int from = start + col * parts + part;
                int to = index(0, col) + part;
                for (int row = 0; row < rows; row++, from += cols * parts, to += parts) {
                    double value = single ? ((float[]) array)[from] : ((double[]) array)[from];
                    largest = Math.max(largest, Double.doubleToRawLongBits(value) & Long.MAX_VALUE);
                    setPart(to, value);
                }
            }
        }
        return Double.longBitsToDouble(largest);
    }

    /** Copies the top left block of the target's shape to one of its matrices, and tells whether it is finite. */
    boolean store(Batch target, int matrix) {
        return store(target, matrix, false);
    }

    /** As {@link #store}, with zeros below the diagonal. */
    boolean storeUpper(Batch target, int matrix) {
        return store(target, matrix, true);
    }

    private boolean store(Batch target, int matrix, boolean upper) {
        Object array = target.array();
        int height = target.shape().rows();
        int width = target.shape().cols();
        boolean finite = true;
        for (int row = 0; row < height; row++) {
            int zeros = upper ? row : 0;
            for (int part = 0; part < parts; part++) {
                int from = index(row, 0) + part;
                int to = matrix * target.stride() + row * width * parts + part;
                for (int col = 0; col < width; col++, from += stride * parts, to += parts) {
                    double value = col < zeros ? 0 : part(from);
                    finite &= Double.isFinite(value);
                    if (single) {
                        ((float[]) array)[to] = (float) value;
                    } else {
                        ((double[]) array)[to] = value;
                    }
                }
            }
        }
        return finite;
    }

    private void scaleColumn(int col, int height, int shift) {
        for (int i = index(0, col), end = index(height, col); i < end; i++) {
            setPart(i, Math.scalb(part(i), shift));
        }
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
