package dev.sheaf.spark.internal.source;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.spark.TaskContext;

/** Stops reading when its task is killed. Spark looks only between rows, and one matrix may take minutes to read. */
final class CancellableStream extends FilterInputStream {
    CancellableStream(InputStream in) {
        super(in);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        TaskContext task = TaskContext.get();
        if (task != null) {
            task.killTaskIfInterrupted();
        }
        return super.read(target, offset, length);
    }
}
