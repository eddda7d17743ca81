package dev.sheaf.spark.internal.source;

import dev.sheaf.spark.internal.Cancellation;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Stops reading when its task is killed. One matrix may take minutes to read. */
final class CancellableStream extends FilterInputStream {
    CancellableStream(InputStream in) {
        super(in);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        Cancellation.check();
        return super.read(target, offset, length);
    }
}
