package dev.sheaf.spark.properties;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/**
 * One value of a matrix or stack column, as the kernels take it.
 *
 * @param dims a stack's leading dimensions; none for a matrix
 */
record Cell(List<Integer> dims, Batch batch) {
    /** Mostly ordinary matrices, with some that are singular, far out of scale or not finite. */
    static Cell draw(ElementType type, List<Integer> dims, Shape shape, Random random) {
        Batch batch = Batch.allocate(type, shape, dims.stream().reduce(1, (a, b) -> a * b));
        for (int matrix = 0; matrix < batch.count(); matrix++) {
            double[] entries = entries(type, shape, random);
            for (int i = 0, at = matrix * entries.length; i < entries.length; i++, at++) {
                Array.set(batch.array(), at, type.isSingle() ? (Object) (float) entries[i] : (Object) entries[i]);
            }
        }
        return new Cell(dims, batch);
    }

    static StructType schema(ElementType type, boolean stacked) {
        String numbers = type.isSingle() ? "array<float>" : "array<double>";
        return StructType.fromDDL((stacked ? "batch array<int>, " : "") + "rows int, cols int, values " + numbers
                + (type.isComplex() ? ", imag " + numbers : ""));
    }

    Row toRow() {
        List<Object> fields = new ArrayList<>(dims.isEmpty() ? List.of() : List.of(dims));
        fields.addAll(List.of(batch.shape().rows(), batch.shape().cols()));
        for (int part = 0; part < batch.type().parts(); part++) {
            fields.add(numbers(part, batch.type().parts()));
        }
        return RowFactory.create(fields.toArray());
    }

    /** Every {@code step}th number of the batch's array, from {@code first} on. */
    List<Object> numbers(int first, int step) {
        return IntStream.iterate(first, i -> i < batch.count() * batch.stride(), i -> i + step)
                .mapToObj(i -> Array.get(batch.array(), i))
                .toList();
    }

    /** This stack, or that many copies of this matrix. */
    Batch stretchedTo(int count) {
        Batch stretched = Batch.allocate(batch.type(), batch.shape(), count);
        for (int matrix = 0; matrix < count; matrix++) {
            batch.copyTo(dims.isEmpty() ? 0 : matrix, stretched, matrix, 1);
        }
        return stretched;
    }

    private static double[] entries(ElementType type, Shape shape, Random random) {
        double[] entries = random.doubles(shape.size() * type.parts(), -1, 1).toArray();
        double far = type.isSingle() ? 1e30 : 1e280;
        switch (entries.length == 0 ? -1 : random.nextInt(24)) {
            case 0 -> entries[random.nextInt(entries.length)] = Double.NaN;
            case 1 -> entries[random.nextInt(entries.length)] = Double.NEGATIVE_INFINITY;
            case 2 -> Arrays.fill(entries, 0);
            case 3, 4 -> Arrays.setAll(entries, i -> Math.rint(entries[i]));
            case 5 -> Arrays.setAll(entries, i -> entries[i] * far);
            case 6 -> Arrays.setAll(entries, i -> entries[i] / far);
            default -> {
                // Every other matrix gets a heavy diagonal, so that Cholesky has some that it can factor.
                for (int i = random.nextBoolean() ? 0 : shape.min(); i < shape.min(); i++) {
                    entries[(i * shape.cols() + i) * type.parts()] += shape.max();
                }
            }
        }
        return entries;
    }
}
