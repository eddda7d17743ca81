package dev.sheaf.spark.internal.exec;

import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** A row on its way through the operator: its input columns, then one result for each call. */
final class Frame {
    /** The objects that keep track of a waiting row, which bound the batch when the rows themselves are tiny. */
    private static final int OVERHEAD_BYTES = 256;

    private final GenericInternalRow results;
    private final JoinedRow row;
    private final InputFile file;
    private @Nullable UnsafeProjection detach;
    private long bytes = OVERHEAD_BYTES;

    /** {@code detach} keeps those of the input's columns that are still needed after the first call. */
    Frame(InternalRow input, InputFile file, int calls, UnsafeProjection detach) {
        this.results = new GenericInternalRow(calls);
        this.row = new JoinedRow(input, results);
        this.file = file;
        this.detach = detach;
    }

    InternalRow row() {
        return row;
    }

    InputFile file() {
        return file;
    }

    /** The memory that this row holds on to. */
    long bytes() {
        return bytes;
    }

    /** Prepares to wait for a result of this size: Spark reuses the input row as soon as the next is read. */
    void park(long resultBytes) {
        if (detach != null) {
            UnsafeRow kept = detach.apply(row).copy();
            row.withLeft(kept);
            bytes += kept.getSizeInBytes();
            detach = null;
        }
        bytes += resultBytes;
    }

    void setResult(int call, @Nullable Object result) {
        results.update(call, result);
    }
}
