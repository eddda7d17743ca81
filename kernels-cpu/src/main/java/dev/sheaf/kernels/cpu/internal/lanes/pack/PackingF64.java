package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;

import dev.sheaf.kernels.Batch;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Moves matrices between a batch and a pack of any layout. Either way it is a transposition, of matrices by entries, whose
 * last block overlaps its neighbour.
 */
public final class PackingF64 {
    /** The most entries that may be too few for a transposition. */
    private static final int SMALL = 15;

    /** From this order on, half of the entries are worth a call for each row. */
    private static final int LEAST_TRIANGLE = 16;

    private final double[] data;

    /** Where each entry lies in the pack, in row-major order. */
    private final int[] entries;

    /** Whether each entry follows the last. */
    private final boolean dense;

    /** For small matrices, where each entry of each lane lies, so that one loop moves them all. */
    private final int[] places;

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
        int size = entries.length;
        dense = IntStream.range(0, size).allMatch(entry -> entries[entry] == entries[0] + entry * WIDTH);
        places = new int[size <= SMALL ? size * WIDTH : 0];
        Arrays.setAll(places, i -> entries[i % size] + i / size);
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
            if (!(dense && FixedTranspositionsF64.toPack(source, start, size, data, entries[0]))) {
                TranspositionF64.toPack(source, start, size, data, 0, entries, size);
            }
            return;
        }
        for (int entry = 0; entry < size; entry++) {
            for (int lane = 0; lane < WIDTH; lane++) {
                data[entries[entry] + lane] = lane < count ? source[start + lane * size + entry] : 0;
            }
        }
    }

    /** As {@link #pack} for square matrices, but it may leave the entries outside one of their triangles as they are. */
    public void packTriangle(Batch batch, int first, int count, boolean lower) {
        int order = batch.shape().rows();
        if (order < LEAST_TRIANGLE
                || count < WIDTH
                || !batch.isContiguous(first, count)
                || !TranspositionF64.takes(order, 4)) {
            pack(batch, first, count);
            return;
        }
        int parts = batch.type().parts();
        for (int row = 0; row < order; row++) {
            int length = Math.max(4, lower ? row + 1 : order - row);
            int entry = (row * order + (lower ? 0 : order - length)) * parts;
            TranspositionF64.toPack(
                    batch.doubles(),
                    batch.start(first) + entry,
                    entries.length,
                    data,
                    entries[entry] - entries[0],
                    entries,
                    length * parts);
        }
    }

    /** Writes the first {@code count} lanes to the matrices from {@code first} on. */
    public void unpack(Batch batch, int first, int count) {
        double[] target = batch.doubles();
        int size = entries.length;
        int start = first * size;
        if (count == WIDTH && TranspositionF64.takes(size, WIDTH)) {
            if (!(dense && FixedTranspositionsF64.toBatch(data, entries[0], target, start, size))) {
                TranspositionF64.toBatch(data, 0, entries, target, start, size);
            }
        } else if (size <= SMALL) {
            for (int i = 0; i < count * size; i++) {
                target[start + i] = data[places[i]];
            }
        } else {
            for (int entry = 0; entry < size; entry++) {
                int at = entries[entry];
                for (int out = start + entry, end = out + count * size; out != end; out += size) {
                    target[out] = data[at++];
                }
            }
        }
    }

    /** As {@link #unpack}, for a few whole numbers. */
    public void unpackIntegers(Batch batch, int first, int count) {
        int[] target = batch.ints();
        for (int i = 0, start = first * entries.length; i < count * entries.length; i++) {
            target[start + i] = WholeNumbers.toInt(data[places[i]]);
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
