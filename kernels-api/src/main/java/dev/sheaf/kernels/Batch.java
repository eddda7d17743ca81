package dev.sheaf.kernels;

import java.lang.reflect.Array;

/**
 * Matrices of one shape and element type, row-major and back to back in one array. Matrix {@code i} starts at element
 * {@code i * stride()}. The array is shared, never copied, and may be longer than the batch.
 */
public final class Batch {
    /** The longest array that a JVM will allocate. */
    public static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

    private final ElementType type;
    private final Shape shape;
    private final int count;
    private final Object array;

    private Batch(ElementType type, Shape shape, int count, Object array) {
        int needed = length(type, shape, count);
        if (Array.getLength(array) < needed) {
            throw new IllegalArgumentException(
                    describe(type, shape, count) + " need " + needed + " values, not " + Array.getLength(array));
        }
        this.type = type;
        this.shape = shape;
        this.count = count;
        this.array = array;
    }

    /** A batch of zeros. */
    public static Batch allocate(ElementType type, Shape shape, int count) {
        int length = length(type, shape, count);
        return new Batch(
                type,
                shape,
                count,
                switch (type) {
                    case F32, C64 -> new float[length];
                    case F64, C128 -> new double[length];
                    case I32 -> new int[length];
                });
    }

    /** Real matrices over {@code values}. */
    public static Batch of(double[] values, int count, int rows, int cols) {
        return new Batch(ElementType.F64, new Shape(rows, cols), count, values);
    }

    /** Real matrices over {@code values}. */
    public static Batch of(float[] values, int count, int rows, int cols) {
        return new Batch(ElementType.F32, new Shape(rows, cols), count, values);
    }

    /** Complex matrices over {@code parts}, which alternates real and imaginary parts. */
    public static Batch ofComplex(double[] parts, int count, int rows, int cols) {
        return new Batch(ElementType.C128, new Shape(rows, cols), count, parts);
    }

    /** Complex matrices over {@code parts}, which alternates real and imaginary parts. */
    public static Batch ofComplex(float[] parts, int count, int rows, int cols) {
        return new Batch(ElementType.C64, new Shape(rows, cols), count, parts);
    }

    /** The type of the entries. */
    public ElementType type() {
        return type;
    }

    /** The shape of each matrix. */
    public Shape shape() {
        return shape;
    }

    /** The number of matrices. */
    public int count() {
        return count;
    }

    /** Array elements per matrix. */
    public int stride() {
        return (int) shape.size() * type.parts();
    }

    /** The array of an F64 or C128 batch. */
    public double[] doubles() {
        return (double[]) array;
    }

    /** The array of an F32 or C64 batch. */
    public float[] floats() {
        return (float[]) array;
    }

    /** The array of an I32 batch. */
    public int[] ints() {
        return (int[]) array;
    }

    /** The array, for bulk copies that do not care about its type. */
    public Object array() {
        return array;
    }

    /** The real part of one entry, whatever the element type. */
    public double real(int matrix, int row, int col) {
        return element(index(matrix, row, col));
    }

    /** The imaginary part of one entry; zero in a real batch. */
    public double imag(int matrix, int row, int col) {
        int index = index(matrix, row, col);
        return type.isComplex() ? element(index + 1) : 0;
    }

    /** The first {@code matrices} matrices, over the same array. */
    public Batch first(int matrices) {
        return new Batch(type, shape, matrices, array);
    }

    /** Copies {@code matrices} matrices, starting at {@code from}, to {@code target} starting at {@code to}. */
    public void copyTo(int from, Batch target, int to, int matrices) {
        System.arraycopy(array, from * stride(), target.array, to * stride(), matrices * stride());
    }

    @Override
    public String toString() {
        return describe(type, shape, count);
    }

    private int index(int matrix, int row, int col) {
        if (matrix < 0 || matrix >= count || row < 0 || row >= shape.rows() || col < 0 || col >= shape.cols()) {
            throw new IndexOutOfBoundsException(
                    "no entry (" + row + ", " + col + ") in matrix " + matrix + " of " + this);
        }
        return matrix * stride() + (row * shape.cols() + col) * type.parts();
    }

    private double element(int index) {
        return switch (type) {
            case F32, C64 -> floats()[index];
            case F64, C128 -> doubles()[index];
            case I32 -> ints()[index];
        };
    }

    private static int length(ElementType type, Shape shape, int count) {
        if (count < 0 || (double) count * shape.size() * type.parts() > MAX_LENGTH) {
            throw new IllegalArgumentException(describe(type, shape, count) + " do not fit an array");
        }
        return (int) (count * shape.size() * type.parts());
    }

    private static String describe(ElementType type, Shape shape, int count) {
        return count + " " + type + " matrices of " + shape;
    }
}
