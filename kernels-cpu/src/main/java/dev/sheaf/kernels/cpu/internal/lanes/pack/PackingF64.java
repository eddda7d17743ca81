package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;

import dev.sheaf.kernels.Batch;

/** Moves matrices between a batch and a pack of any layout. Either way it is a transposition, of matrices by entries. */
public final class PackingF64 {
    private final double[] data;

    /** Where each entry lies in the pack, in row-major order. */
    private final int[] entries;

    /** Where each lane's matrix lies in a batch, counted from the first. */
    private final int[] matrices = new int[WIDTH];

    /** The way in and out of one pack, or of a real and an imaginary part that share an array. */
    public PackingF64(PackF64... parts) {
        data = parts[0].data();
        int cols = parts[0].cols();
        entries = new int[parts[0].rows() * cols * parts.length];
        for (int at = 0; at < entries.length; at++) {
            int entry = at / parts.length;
            entries[at] = parts[at % parts.length].at(entry / cols, entry % cols);
        }
        for (int lane = 0; lane < WIDTH; lane++) {
            matrices[lane] = lane * entries.length;
        }
    }

    /** Puts {@code count} matrices, from {@code first} on, in the first lanes, and zeros in the rest. */
    public void pack(Batch batch, int first, int count) {
        double[] source = batch.doubles();
        int start = first * entries.length;
        if (count == WIDTH && TranspositionF64.takes(WIDTH, entries.length)) {
            TranspositionF64.transpose(source, start, matrices, data, 0, entries);
            return;
        }
        for (int entry = 0; entry < entries.length; entry++) {
            for (int lane = 0; lane < WIDTH; lane++) {
                data[entries[entry] + lane] = lane < count ? source[start + lane * entries.length + entry] : 0;
            }
        }
    }

    /** Writes the first {@code count} lanes to the matrices from {@code first} on. */
    public void unpack(Batch batch, int first, int count) {
        double[] target = batch.doubles();
        int start = first * entries.length;
        if (count == WIDTH && TranspositionF64.takes(entries.length, WIDTH)) {
            TranspositionF64.transpose(data, 0, entries, target, start, matrices);
            return;
        }
        for (int entry = 0; entry < entries.length; entry++) {
            int at = entries[entry];
            for (int out = start + entry, end = out + count * entries.length; out != end; out += entries.length) {
                target[out] = data[at++];
            }
        }
    }
}
