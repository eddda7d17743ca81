package dev.sheaf.spark.internal.value;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Output;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeArrayWriter;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Writes the result for one real matrix straight into Spark's row format, in a buffer that the next result overwrites.
 * Spark copies such a struct in one move, where a {@link LazyRow} costs a dozen objects.
 */
final class RowEncoder {
    private final UnsafeRowWriter row;
    private final UnsafeRowWriter matrix;
    private final UnsafeArrayWriter singles;
    private final UnsafeArrayWriter doubles;

    RowEncoder(int fields) {
        row = new UnsafeRowWriter(fields);
        matrix = new UnsafeRowWriter(row, 3);
        singles = new UnsafeArrayWriter(row, Float.BYTES);
        doubles = new UnsafeArrayWriter(row, Double.BYTES);
    }

    void start() {
        row.reset();
        row.zeroOutNullBytes();
    }

    /** Writes matrix {@code index} of a batch to one field. */
    void write(int ordinal, Output.Form form, Batch batch, int index) {
        switch (form) {
            case MATRIX -> {
                int start = row.cursor();
                matrix.resetRowWriter();
                matrix.write(0, batch.shape().rows());
                matrix.write(1, batch.shape().cols());
                writeArray(matrix, 2, batch, index, batch.stride());
                row.setOffsetAndSizeFromPreviousCursor(ordinal, start);
            }
            case ARRAY -> writeArray(row, ordinal, batch, index, batch.stride());
            case SCALAR -> writeScalar(ordinal, batch, index);
        }
    }

    void writeEmptyArray(int ordinal, Batch batch) {
        writeArray(row, ordinal, batch, 0, 0);
    }

    void writeNull(int ordinal) {
        row.setNullAt(ordinal);
    }

    void write(int ordinal, UTF8String text) {
        row.write(ordinal, text);
    }

    UnsafeRow finish() {
        return row.getRow();
    }

    private void writeArray(UnsafeRowWriter parent, int ordinal, Batch batch, int index, int length) {
        int start = row.cursor();
        int bytes = batch.type().bytes();
        (bytes == Double.BYTES ? doubles : singles).initialize(length);
        Platform.copyMemory(
                batch.array(),
                Entries.address(batch, index * length),
                row.getBuffer(),
                (long) start + UnsafeArrayData.calculateHeaderPortionInBytes(length),
                (long) length * bytes);
        parent.setOffsetAndSizeFromPreviousCursor(ordinal, start);
    }

    private void writeScalar(int ordinal, Batch batch, int index) {
        switch (batch.type()) {
            case I32 -> row.write(ordinal, batch.ints()[index]);
            case F32 -> row.write(ordinal, batch.floats()[index]);
            default -> row.write(ordinal, batch.doubles()[index]);
        }
    }
}
