package dev.sheaf.spark;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import java.lang.reflect.Array;
import java.util.Arrays;

/** Matrices of one shape on the driver, for {@link Sheaf#dataset}. */
public final class LocalStack {
    private final Batch batch;

    private LocalStack(Batch batch) {
        this.batch = batch;
    }

    /** The matrices of a batch of any floating type, complex included, which is not copied. */
    public static LocalStack of(Batch batch) {
        if (batch.type() == ElementType.I32) {
            throw new IllegalArgumentException("a stack holds floating matrices, not " + batch);
        }
        return new LocalStack(batch);
    }

    /** A copy of matrices indexed as {@code [matrix][row][column]}. */
    public static LocalStack of(double[][]... matrices) {
        return copyOf(matrices, ElementType.F64);
    }

    /** A copy of matrices indexed as {@code [matrix][row][column]}, in single precision. */
    public static LocalStack of(float[][]... matrices) {
        return copyOf(matrices, ElementType.F32);
    }

    /** The matrices, as the kernels take them. */
    public Batch batch() {
        return batch;
    }

    @Override
    public String toString() {
        return batch.toString();
    }

    private static LocalStack copyOf(Object[][] matrices, ElementType type) {
        int rows = matrices.length == 0 ? 0 : matrices[0].length;
        int cols = rows == 0 ? 0 : Array.getLength(matrices[0][0]);
        Batch batch = Batch.allocate(type, new Shape(rows, cols), matrices.length);
        for (int i = 0; i < matrices.length; i++) {
            if (matrices[i].length != rows
                    || Arrays.stream(matrices[i]).anyMatch(row -> Array.getLength(row) != cols)) {
                throw new IllegalArgumentException("matrix " + i + " is not " + batch.shape() + ", as the first is");
            }
            for (int row = 0; row < rows; row++) {
                System.arraycopy(matrices[i][row], 0, batch.array(), (i * rows + row) * cols, cols);
            }
        }
        return new LocalStack(batch);
    }
}
