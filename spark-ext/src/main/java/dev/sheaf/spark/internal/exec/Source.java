package dev.sheaf.spark.internal.exec;

import java.util.Iterator;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.unsafe.types.UTF8String;

/** The operator's input rows as frames, each with the file that it came from. */
@SuppressWarnings("ReferenceEquality")
final class Source implements Iterator<Frame> {
    private final scala.collection.Iterator<InternalRow> rows;
    private final int calls;
    private final UnsafeProjection detach;

    /** The file that the scan is in. */
    private InputFile scanned = InputFile.current();

    /** The file that the thread-local holds. It trails {@link #scanned} while rows are emitted. */
    private InputFile shown = scanned;

    /** The very object in the thread-local. Setting it makes a new one, which is cheaper to notice than new text. */
    private UTF8String held = scanned.path();

    Source(scala.collection.Iterator<InternalRow> rows, int calls, UnsafeProjection detach) {
        this.rows = rows;
        this.calls = calls;
        this.detach = detach;
    }

    @Override
    public boolean hasNext() {
        show(scanned);
        try {
            return rows.hasNext();
        } finally {
            followScan();
        }
    }

    @Override
    public Frame next() {
        InternalRow row = rows.next();
        followScan();
        return new Frame(row, scanned, calls, detach);
    }

    void show(InputFile file) {
        if (shown != file) {
            file.makeCurrent();
            shown = file;
            held = InputFileBlockHolder.getInputFilePath();
        }
    }

    private void followScan() {
        if (InputFileBlockHolder.getInputFilePath() != held) {
            scanned = InputFile.current();
            shown = scanned;
            held = scanned.path();
        }
    }
}
