package dev.sheaf.spark;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.spark.internal.driver.MatrixRows;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;

/** One matrix on the driver, from {@link Sheaf#collect}. Floats read as the doubles that equal them. */
public final class LocalMatrix {
    private final Batch batch;
    private final int index;

    /** A view of one matrix of a batch. */
    public LocalMatrix(Batch batch, int index) {
        this.batch = batch;
        this.index = Objects.checkIndex(index, batch.count());
    }

    /** A copy of the value of a matrix column, as {@code collectAsList} or a UDF gets it. */
    public static LocalMatrix of(Row matrix) {
        return MatrixRows.read(matrix);
    }

    /** The number of rows. */
    public int rows() {
        return batch.shape().rows();
    }

    /** The number of columns. */
    public int cols() {
        return batch.shape().cols();
    }

    /** The type of the entries. */
    public ElementType type() {
        return batch.type();
    }

    /** An entry, or its real part. */
    public double get(int row, int col) {
        return batch.real(index, row, col);
    }

    /** An entry's imaginary part; zero in a real matrix. */
    public double imag(int row, int col) {
        return batch.imag(index, row, col);
    }

    /** The entries, or their real parts, as {@code [row][column]}. */
    public double[][] toArray() {
        double[][] entries = new double[rows()][cols()];
        for (int i = 0; i < entries.length; i++) {
            int row = i;
            Arrays.setAll(entries[row], col -> get(row, col));
        }
        return entries;
    }

    /** This matrix as the value of a matrix column, for a UDF's result or {@code createDataFrame}. It has a schema. */
    public Row toRow() {
        return MatrixRows.write(batch, index);
    }

    /** This matrix as a constant column. */
    public Column toColumn() {
        return MatrixRows.literal(batch, index);
    }

    @Override
    public String toString() {
        return IntStream.range(0, rows())
                .mapToObj(row -> IntStream.range(0, cols())
                        .mapToObj(col -> entryToString(row, col))
                        .toList())
                .toList()
                .toString();
    }

    private String entryToString(int row, int col) {
        double imag = imag(row, col);
        return get(row, col) + (type().isComplex() ? (imag < 0 ? "-" : "+") + Math.abs(imag) + "i" : "");
    }
}
