package dev.sheaf.spark;

import breeze.linalg.DenseMatrix;
import breeze.linalg.DenseVector;
import breeze.math.Complex;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import java.lang.reflect.Array;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies Breeze's dense matrices and vectors to and from Sheaf's. It needs no Spark, and nothing else in Sheaf needs
 * Breeze.
 *
 * <p>Transposed and sliced views are read as they appear. Floats stay floats, other numbers become doubles, and {@link
 * Complex} stays complex. On the way back, {@code entries} is the class of a double, a float or {@link Complex}.
 *
 * <pre>{@code
 * Result svd = CpuBackends.router().run(new Svd(Svd.Vectors.THIN), Breeze.toStack(matrices).batch());
 * List<DenseMatrix<Double>> u = Breeze.toMatrices(svd.get("u"), Double.class);
 * }</pre>
 */
public final class Breeze {
    private Breeze() {}

    /** A matrix, from which {@link LocalMatrix#toColumn} and {@link LocalMatrix#toRow} lead to Spark. */
    public static LocalMatrix toLocal(DenseMatrix<?> matrix) {
        return new LocalMatrix(toStack(List.of(matrix)).batch(), 0);
    }

    /** A vector as one column. */
    public static LocalMatrix toLocal(DenseVector<?> vector) {
        Batch column = Batch.allocate(typeOf(vector.data()), new Shape(vector.length(), 1), 1);
        for (int i = 0; i < vector.length(); i++) {
            copy(vector.data(), vector.offset() + i * vector.stride(), column, i);
        }
        return new LocalMatrix(column, 0);
    }

    /** Matrices of one shape, for {@link Sheaf#dataset} or, by {@link LocalStack#batch}, for the kernels themselves. */
    public static LocalStack toStack(List<? extends DenseMatrix<?>> matrices) {
        ElementType type = matrices.stream()
                .map(matrix -> typeOf(matrix.data()))
                .reduce(ElementType::widen)
                .orElse(ElementType.F64);
        Shape shape = matrices.isEmpty() ? new Shape(0, 0) : shapeOf(matrices.get(0));
        Batch batch = Batch.allocate(type, shape, matrices.size());
        int index = 0;
        for (DenseMatrix<?> matrix : matrices) {
            if (!shapeOf(matrix).equals(shape)) {
                throw new IllegalArgumentException(
                        "matrix " + index + " is " + shapeOf(matrix) + ", but the first is " + shape);
            }
            int entry = (int) (index++ * shape.size());
            for (int row = 0; row < shape.rows(); row++) {
                for (int col = 0; col < shape.cols(); col++) {
                    copy(matrix.data(), matrix.linearIndex(row, col), batch, entry++);
                }
            }
        }
        return LocalStack.of(batch);
    }

    /** A matrix from {@link Sheaf#collect} or {@link LocalMatrix#of}. */
    public static <V> DenseMatrix<V> toMatrix(LocalMatrix matrix, Class<V> entries) {
        return new DenseMatrix<>(matrix.rows(), matrix.cols(), byColumns(matrix, entries));
    }

    /** A matrix of one row or one column as a vector. */
    public static <V> DenseVector<V> toVector(LocalMatrix vector, Class<V> entries) {
        if (vector.rows() > 1 && vector.cols() > 1) {
            throw new IllegalArgumentException(
                    "a vector is one row or one column, not " + vector.rows() + "x" + vector.cols());
        }
        return new DenseVector<>(byColumns(vector, entries), 0, 1, vector.rows() * vector.cols());
    }

    /** Every matrix of a batch, such as one output of a kernel. */
    public static <V> List<DenseMatrix<V>> toMatrices(Batch batch, Class<V> entries) {
        return IntStream.range(0, batch.count())
                .mapToObj(i -> toMatrix(new LocalMatrix(batch, i), entries))
                .toList();
    }

    private static Shape shapeOf(DenseMatrix<?> matrix) {
        return new Shape(matrix.rows(), matrix.cols());
    }

    /** Generic Scala code may keep complex numbers in an array of objects. */
    private static ElementType typeOf(Object data) {
        boolean complex = data instanceof Complex[]
                || (data instanceof Object[] objects && Stream.of(objects).anyMatch(Complex.class::isInstance));
        return ElementType.of(data instanceof float[] || data instanceof Float[], complex);
    }

    private static void copy(Object data, int from, Batch target, int to) {
        if (data instanceof double[] doubles) {
            set(target, to, 0, doubles[from]);
        } else if (data instanceof float[] floats) {
            set(target, to, 0, floats[from]);
        } else {
            copyBoxed(Array.get(data, from), target, to);
        }
    }

    private static void copyBoxed(@Nullable Object entry, Batch target, int to) {
        if (entry instanceof Complex complex) {
            set(target, to, 0, complex.real());
            set(target, to, 1, complex.imag());
        } else if (entry instanceof Number number) {
            set(target, to, 0, number.doubleValue());
        } else {
            throw new IllegalArgumentException("entries must be real or complex numbers, not " + entry);
        }
    }

    /** Part 0 is real and part 1 imaginary. */
    private static void set(Batch batch, int entry, int part, double value) {
        int index = entry * batch.type().parts() + part;
        if (batch.type().isSingle()) {
            batch.floats()[index] = (float) value;
        } else {
            batch.doubles()[index] = value;
        }
    }

    /** The array that Breeze keeps for such entries. */
    private static Object byColumns(LocalMatrix matrix, Class<?> entries) {
        int rows = matrix.rows();
        int size = rows * matrix.cols();
        if (entries == Complex.class) {
            return IntStream.range(0, size)
                    .mapToObj(i -> new Complex(matrix.get(i % rows, i / rows), matrix.imag(i % rows, i / rows)))
                    .toArray(Complex[]::new);
        }
        boolean single = entries == Float.class || entries == float.class;
        if (!single && entries != Double.class && entries != double.class) {
            throw new IllegalArgumentException("entries must be Double, Float or Complex, not " + entries.getName());
        }
        if (matrix.type().isComplex()) {
            throw new IllegalArgumentException("a complex matrix needs entries of Complex, not " + entries.getName());
        }
        Batch values = Batch.allocate(ElementType.of(single, false), new Shape(size, 1), 1);
        for (int i = 0; i < size; i++) {
            set(values, i, 0, matrix.get(i % rows, i / rows));
        }
        return values.array();
    }
}
