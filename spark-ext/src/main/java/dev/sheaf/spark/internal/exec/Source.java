package dev.sheaf.spark.internal.exec;

import java.util.Iterator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;

/** The operator's input rows as frames, each with the file that it came from. */
final class Source implements Iterator<Frame> {
    private final scala.collection.Iterator<InternalRow> rows;
    private final int calls;
    private final UnsafeProjection detach;

    /** The file that the scan is in. */
    private InputFile scanned = InputFile.current();

    /** The file that the thread-local holds. It trails {@link #scanned} while rows are emitted. */
    private InputFile shown = scanned;

    Source(scala.collection.Iterator<InternalRow> rows, int calls, UnsafeProjection detach) {
        this.rows = rows;
        this.calls = calls;
        this.detach = detach;
    }

    @Override
    public boolean hasNext() {
        show(scanned);
        boolean more = rows.hasNext();
        followScan();
        return more;
    }

    @Override
    public Frame next() {
        InternalRow row = rows.next();
        followScan();
        return new Frame(row, scanned, calls, detach);
    }

    void show(InputFile file) {
        if (!shown.equals(file)) {
            file.makeCurrent();
            shown = file;
        }
    }

    private void followScan() {
        if (!scanned.isCurrent()) {
            scanned = InputFile.current();
            shown = scanned;
        }
    }
}
