package dev.sheaf.kernels.cpu.internal.lapack.memory;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Pointer;

/** A column-major matrix of any element type in native memory, and the way there from a batch and back. */
abstract class Operand {
    /** From this length on, half of a column takes longer to copy than a call does. */
    private static final int LEAST_SKIPPED_BYTES = 1536;

    private final ElementType type;
    private final boolean single;
    final int parts;
    final int rows;
    final int cols;
    final Tile tile;
    private final int stride;
    private final Pointer memory;
    private final ByteBuffer bytes;
    private final FloatBuffer floatView;
    private final DoubleBuffer doubleView;
    private final FloatPointer floats;
    private final DoublePointer doubles;

    Operand(ElementType type, Pointer memory, Tile tile, int rows, int cols, int stride) {
        this.tile = tile;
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

    public ElementType type() {
        return type;
    }

    public int rows() {
        return rows;
    }

    public int cols() {
        return cols;
    }

    /** The smaller dimension. */
    public int min() {
        return Math.min(rows, cols);
    }

    /** LAPACK's leading dimension. */
    public int stride() {
        return stride;
    }

    public FloatPointer floats() {
        return floats;
    }

    public DoublePointer doubles() {
        return doubles;
    }

    /** The memory from one entry on. */
    Pointer from(int row, int col) {
        long offset = (row + (long) col * stride) * type.bytes();
        return new Arena.Span(memory.address() + offset, memory.capacity() - offset);
    }

    /** Fills this from the top left of one matrix of a batch, and returns its {@link Matrix#largest} part. */
    public double load(Batch source, int matrix) {
        return load(source, matrix, Region.ALL);
    }

    /** Loads one region, and zeros the rest whatever it holds. */
    public double load(Batch source, int matrix, Region region) {
        return load(source.array(), source.start(matrix), source.shape().cols() * parts, parts, region);
    }

    /** Loads one region of the source's transpose. */
    public double loadTransposed(Batch source, int matrix, Region region) {
        return load(source.array(), source.start(matrix), parts, source.shape().cols() * parts, region);
    }

    /** Loads the source's rows from {@code first} on. */
    public double loadRows(Batch source, int matrix, int first) {
        int rowStep = source.shape().cols() * parts;
        return load(source.array(), source.start(matrix) + first * rowStep, rowStep, parts, Region.ALL);
    }

    /** Copies the top left block of the target's shape to one of its matrices, and tells whether it is finite. */
    public boolean store(Batch target, int matrix) {
        return store(target, matrix, Region.ALL);
    }

    /** Stores one region, and zeros around it. */
    public boolean store(Batch target, int matrix, Region region) {
        Shape shape = target.shape();
        tile.start(shape.rows(), 0, shape.cols());
        return store(target.array(), matrix * target.stride(), shape.cols() * parts, parts, region);
    }

    /** Stores the top left block of this matrix's transpose. */
    public boolean storeTransposed(Batch target, int matrix) {
        Shape shape = target.shape();
        tile.start(shape.cols(), 0, shape.rows());
        return store(target.array(), matrix * target.stride(), parts, shape.cols() * parts, Region.ALL);
    }

    private boolean store(Object array, int start, int rowStep, int colStep, Region region) {
        long largest = 0;
        for (; tile.exists(); tile.next()) {
            tile.read(this);
            tile.keep(region);
            largest = Math.max(largest, tile.largestBits());
            tile.give(array, start, rowStep, colStep);
        }
        return Double.isFinite(Double.longBitsToDouble(largest));
    }

    /**
     * Becomes the transpose of the block that starts at an entry of one matrix of a batch, by plain copies, with zeros
     * past that matrix's edges. This must not be a block itself.
     */
    public void copyTransposedFrom(Batch source, int matrix, int top, int left) {
        int rowStep = source.shape().cols() * parts;
        int start = source.start(matrix) + top * rowStep + left * parts;
        int height = Math.min(cols, source.shape().rows() - top);
        int width = Math.min(rows, source.shape().cols() - left);
        if (width * parts == rowStep) {
            write(0, source.array(), start, height * rowStep);
        } else {
            for (int row = 0; row < height; row++) {
                write(index(0, row), source.array(), start + row * rowStep, width * parts);
                clear(row, width, rows);
            }
        }
        for (int row = height; row < cols; row++) {
            clear(row, 0, rows);
        }
    }

    /** As {@link #copyTransposedFrom} for a whole matrix, but what lies outside a region of this may be left as it is. */
    public void copyTransposedFrom(Batch source, int matrix, Region region) {
        int start = source.start(matrix);
        if (rows * type.bytes() < LEAST_SKIPPED_BYTES) {
            write(0, source.array(), start, source.stride());
            return;
        }
        for (int col = 0; col < cols; col++) {
            int first = index(region.firstRow(col), col);
            write(first, source.array(), start + first, index(region.endRow(col, rows), col) - first);
        }
    }

    /** The reverse of {@link #copyTransposedFrom}, for a whole matrix. */
    public void copyTransposedTo(Batch target, int matrix) {
        read(0, target.array(), matrix * target.stride(), target.stride());
    }

    /** Copies some rows of a matrix that is as wide as this one. */
    public void copyRows(Matrix from, int fromRow, int toRow, int height) {
        Operand source = from;
        int size = type.bytes();
        for (int col = 0; height > 0 && col < cols; col++) {
            bytes.put(
                    (toRow + col * stride) * size, source.bytes, (fromRow + col * source.stride) * size, height * size);
        }
    }

    /** Copies a run of parts to the heap. */
    void read(int index, Object array, int to, int length) {
        if (single) {
            floatView.get(index, (float[]) array, to, length);
        } else {
            doubleView.get(index, (double[]) array, to, length);
        }
    }

    /** Copies a run of parts from the heap. */
    void write(int index, Object array, int from, int length) {
        if (single) {
            floatView.put(index, (float[]) array, from, length);
        } else {
            doubleView.put(index, (double[]) array, from, length);
        }
    }

    private double load(Object array, int start, int rowStep, int colStep, Region region) {
        long largest = 0;
        for (tile.start(rows, 0, cols); tile.exists(); tile.next()) {
            tile.take(array, start, rowStep, colStep);
            tile.keep(region);
            largest = Math.max(largest, tile.largestBits());
            tile.write(this);
        }
        return Double.longBitsToDouble(largest);
    }

    /** Sets part of a column to zero. */
    public void clear(int col, int firstRow, int endRow) {
        for (int i = index(firstRow, col), end = index(endRow, col); i < end; i++) {
            setPart(i, 0);
        }
    }

    /** Where an entry's real part is, among the parts. */
    public int index(int row, int col) {
        return (row + col * stride) * parts;
    }

    public double part(int index) {
        return single ? floatView.get(index) : doubleView.get(index);
    }

    public void setPart(int index, double value) {
        if (single) {
            floatView.put(index, (float) value);
        } else {
            doubleView.put(index, value);
        }
    }
}
