package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;

import dev.sheaf.kernels.Batch;

/**
 * Moves matrices between a batch and a pack of any layout. Either way it is a transposition, of matrices by entries, whose
 * last block overlaps its neighbour.
 */
public final class PackingF64 {
    private final double[] data;

    /** Where each entry lies in the pack, in row-major order. */
    private final int[] entries;

    /** Where the scattered matrices of a selection are lined up. It is made on first use. */
    private double[] linedUp = {};

    /** The way in and out of one pack, or of a real and an imaginary part that share an array. */
    public PackingF64(PackF64... parts) {
        data = parts[0].data();
        int cols = parts[0].cols();
        entries = new int[parts[0].rows() * cols * parts.length];
        for (int at = 0; at < entries.length; at++) {
            int entry = at / parts.length;
            entries[at] = parts[at % parts.length].at(entry / cols, entry % cols);
        }
    }

    /** Puts {@code count} matrices, from {@code first} on, in the first lanes, and zeros in the rest. */
    public void pack(Batch batch, int first, int count) {
        double[] source = batch.doubles();
        int size = entries.length;
        int start = batch.start(first);
        if (!batch.isContiguous(first, count)) {
            source = lineUp(batch, first, count);
            start = 0;
        }
        if (count == WIDTH && TranspositionF64.takes(size, 4)) {
            TranspositionF64.toPack(source, start, size, data, 0, entries, 0, size);
            return;
        }
        for (int entry = 0; entry < size; entry++) {
            for (int lane = 0; lane < WIDTH; lane++) {
                data[entries[entry] + lane] = lane < count ? source[start + lane * size + entry] : 0;
            }
        }
    }

    /** Writes the first {@code count} lanes to the matrices from {@code first} on. */
    public void unpack(Batch batch, int first, int count) {
        double[] target = batch.doubles();
        int size = entries.length;
        int start = first * size;
        if (count == WIDTH && TranspositionF64.takes(size, WIDTH)) {
            for (int lane = 0; lane < WIDTH; lane += 4) {
                int out = start + lane * size;
                TranspositionF64.toBatch(data, entries, lane, target, out, 0, size - size % WIDTH);
                if (size % WIDTH != 0) {
                    TranspositionF64.toBatch(data, entries, lane, target, out, size - WIDTH, size);
                }
            }
            return;
        }
        for (int entry = 0; entry < size; entry++) {
            int at = entries[entry];
            for (int out = start + entry, end = out + count * size; out != end; out += size) {
                target[out] = data[at++];
            }
        }
    }

    /** As {@link #unpack}, for whole numbers. */
    public void unpackIntegers(Batch batch, int first, int count) {
        int[] target = batch.ints();
        int size = entries.length;
        for (int entry = 0; entry < size; entry++) {
            int at = entries[entry];
            for (int out = first * size + entry, end = out + count * size; out != end; out += size) {
                target[out] = (int) data[at++];
            }
        }
    }

    private double[] lineUp(Batch batch, int first, int count) {
        if (linedUp.length == 0) {
            linedUp = new double[entries.length * WIDTH];
        }
        for (int lane = 0; lane < count; lane++) {
            System.arraycopy(batch.array(), batch.start(first + lane), linedUp, lane * entries.length, entries.length);
        }
        return linedUp;
    }
}
