package dev.sheaf.spark.internal.source;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Shape;
import dev.sheaf.spark.internal.value.BatchDims;
import dev.sheaf.spark.internal.value.Stack;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams a run of a NumPy array's matrices, a chunk at a time, in C order. It only ever reads forward. */
final class NpyReader implements AutoCloseable {
    private static final int CHUNK_BYTES = 256 << 10;

    /** In Fortran order a chunk is scattered over the whole array, so each costs a pass, and fewer are better. */
    private static final int FORTRAN_CHUNK_BYTES = 16 << 20;

    private final NpyHeader header;
    private final MatrixFile.Step<InputStream> source;
    private final long end;
    private @Nullable InputStream in;
    private long offset;
    private Batch chunk;
    private long chunkStart;

    /** {@code source} opens the array, header included. */
    NpyReader(NpyHeader header, MatrixFile.Step<InputStream> source, long end) {
        this.header = header;
        this.source = source;
        this.end = end;
        this.chunk = Batch.allocate(header.type().elementType(), header.shape(), 0);
    }

    /** The matrices from {@code first} up to the end. */
    Stream<StoredMatrix> stream(String name, long first) {
        return LongStream.range(first, end)
                .mapToObj(position -> new StoredMatrix(name, position, () -> matrix(position)))
                .onClose(this::close);
    }

    @Override
    public void close() {
        org.apache.commons.io.IOUtils.closeQuietly(in);
        in = null;
    }

    private Stack matrix(long position) throws IOException {
        if (position >= chunkStart + chunk.count()) {
            load(position);
        }
        return new Stack(BatchDims.NONE, chunk, (int) (position - chunkStart));
    }

    private void load(long first) throws IOException {
        long budget = header.fortranOrder() ? FORTRAN_CHUNK_BYTES : CHUNK_BYTES;
        long matrixBytes = header.shape().size() * chunk.type().bytes();
        int count = (int) Math.min(end - first, Math.max(1, budget / (matrixBytes + Long.BYTES)));
        byte[] data = new byte[Math.toIntExact(count * header.matrixBytes())];
        if (header.fortranOrder()) {
            gather(first, count, data);
        } else {
            read(first * header.matrixBytes(), data, data.length);
        }
        chunk = Batch.allocate(chunk.type(), header.shape(), count);
        chunkStart = first;
        header.type().decode(data, chunk);
        if (first + count == end) {
            close();
        }
    }

    /** Fortran order stores entry (0, 0) of every matrix, then entry (1, 0) of every matrix, and so on. */
    private void gather(long first, int count, byte[] data) throws IOException {
        long[] places = LongStream.range(first, first + count)
                .map(this::fortranPlace)
                .sorted()
                .toArray();
        int[] slots = LongStream.of(places)
                .mapToInt(place -> (int) (position(place) - first))
                .toArray();
        int bytes = header.type().bytes();
        Shape shape = header.shape();
        byte[] run = new byte[count * bytes];
        for (int entry = 0; entry < shape.size(); entry++) {
            int within = entry % shape.rows() * shape.cols() + entry / shape.rows();
            for (int from = 0, to = 1; from < count; from = to++) {
                while (to < count && places[to] == places[to - 1] + 1) {
                    to++;
                }
                read((entry * header.count() + places[from]) * bytes, run, (to - from) * bytes);
                for (int i = from; i < to; i++) {
                    System.arraycopy(
                            run, (i - from) * bytes, data, (int) (slots[i] * shape.size() + within) * bytes, bytes);
                }
            }
        }
    }

    private long fortranPlace(long position) {
        long place = 0;
        long rest = position;
        for (int i = header.dims().length - 1; i >= 0; i--) {
            place = place * header.dims()[i] + rest % header.dims()[i];
            rest /= header.dims()[i];
        }
        return place;
    }

    private long position(long fortranPlace) {
        long position = 0;
        long rest = fortranPlace;
        for (long dim : header.dims()) {
            position = position * dim + rest % dim;
            rest /= dim;
        }
        return position;
    }

    private void read(long dataOffset, byte[] target, int length) throws IOException {
        long wanted = header.dataOffset() + dataOffset;
        if (in == null || wanted < offset) {
            close();
            in = new BufferedInputStream(new CancellableStream(source.run()));
            offset = 0;
        }
        in.skipNBytes(wanted - offset);
        if (in.readNBytes(target, 0, length) < length) {
            throw new IOException("it is truncated");
        }
        offset = wanted + length;
    }
}
