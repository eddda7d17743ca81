package dev.sheaf.spark.internal.value;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Output;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeArrayWriter;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Writes the result for one real matrix straight into Spark's row format, in a buffer that the next result overwrites.
 * Spark copies such a struct in one move, where a {@link LazyRow} costs a dozen objects. A batch's rows mostly share
 * one layout, so that only their entries are written.
 */
final class RowEncoder {
    private final UnsafeRowWriter row;
    private final UnsafeRowWriter matrix;
    private final UnsafeArrayWriter singles;
    private final UnsafeArrayWriter doubles;
    private final List<Slot> slots = new ArrayList<>();

    /** Where a batch's entries go: {@code bytes} for each matrix, from {@code source} on, to {@code target}. */
    private record Slot(Object array, long source, long bytes, long target) {}

    RowEncoder(int fields) {
        row = new UnsafeRowWriter(fields);
        matrix = new UnsafeRowWriter(row, 3);
        singles = new UnsafeArrayWriter(row, Float.BYTES);
        doubles = new UnsafeArrayWriter(row, Double.BYTES);
    }

    /** Starts a new layout, whose fields must then be added in order. */
    void clear() {
        row.reset();
        row.zeroOutNullBytes();
        slots.clear();
    }

    /** Makes room for one matrix of a batch. */
    void add(int ordinal, Output.Form form, Batch batch) {
        switch (form) {
            case MATRIX -> {
                int start = row.cursor();
                matrix.resetRowWriter();
                matrix.write(0, batch.shape().rows());
                matrix.write(1, batch.shape().cols());
                addArray(matrix, 2, batch);
                row.setOffsetAndSizeFromPreviousCursor(ordinal, start);
            }
            case ARRAY -> addArray(row, ordinal, batch);
            case SCALAR -> {
                row.write(ordinal, 0L);
                addSlot(batch, row.getFieldOffset(ordinal));
            }
        }
    }

    void addEmptyArray(int ordinal) {
        int start = row.cursor();
        doubles.initialize(0);
        row.setOffsetAndSizeFromPreviousCursor(ordinal, start);
    }

    void addNull(int ordinal) {
        row.setNullAt(ordinal);
    }

    void add(int ordinal, UTF8String text) {
        row.write(ordinal, text);
    }

    /** The row with the entries of matrix {@code index} of each batch. */
    UnsafeRow fill(int index) {
        byte[] buffer = row.getBuffer();
        for (Slot slot : slots) {
            Platform.copyMemory(slot.array, slot.source + index * slot.bytes, buffer, slot.target, slot.bytes);
        }
        return row.getRow();
    }

    private void addArray(UnsafeRowWriter parent, int ordinal, Batch batch) {
        int start = row.cursor();
        (batch.type().bytes() == Double.BYTES ? doubles : singles).initialize(batch.stride());
        addSlot(batch, (long) start + UnsafeArrayData.calculateHeaderPortionInBytes(batch.stride()));
        parent.setOffsetAndSizeFromPreviousCursor(ordinal, start);
    }

    private void addSlot(Batch batch, long target) {
        slots.add(new Slot(
                batch.array(),
                Entries.address(batch, 0),
                (long) batch.stride() * batch.type().bytes(),
                target));
    }
}
