package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;

import dev.sheaf.kernels.Batch;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * As {@link PackingF64}, for a matrix of which only one triangle matters. At four lanes, plain moves are as fast as
 * shuffles, and can leave out the other triangle. Other widths move the whole matrix.
 */
public final class TrianglePackingF64 {
    private static final int MOVED_LANES = 4;

    private final double[] data;
    private final int size;
    private final PackingF64 whole;

    /** Where each entry of the triangle lies in a row-major matrix, and in the pack. */
    private final int[] places;

    private final int[] entries;

    /** The way in and out of a square pack, and of its lower or upper triangle with the diagonal. */
    public TrianglePackingF64(PackF64 pack, boolean lower) {
        int order = pack.rows();
        data = pack.data();
        size = order * order;
        whole = new PackingF64(pack);
        places = IntStream.range(0, size)
                .filter(at -> lower ? at / order >= at % order : at / order <= at % order)
                .toArray();
        entries =
                IntStream.of(places).map(at -> pack.at(at / order, at % order)).toArray();
    }

    /** Puts matrices in the pack. Its other triangle may then hold anything. */
    public void pack(Batch batch, int first, int count) {
        if (WIDTH != MOVED_LANES || count != WIDTH) {
            whole.pack(batch, first, count);
            return;
        }
        double[] source = batch.doubles();
        int start = first * size;
        for (int i = 0; i < places.length; i++) {
            int in = start + places[i];
            int out = entries[i];
            double x0 = source[in];
            double x1 = source[in + size];
            double x2 = source[in + 2 * size];
            double x3 = source[in + 3 * size];
            data[out + 3] = x3;
            data[out] = x0;
            data[out + 1] = x1;
            data[out + 2] = x2;
        }
    }

    /** Writes matrices from the pack, whose other triangle must be zero. */
    public void unpack(Batch batch, int first, int count) {
        if (WIDTH != MOVED_LANES || count != WIDTH) {
            whole.unpack(batch, first, count);
            return;
        }
        double[] target = batch.doubles();
        int start = first * size;
        Arrays.fill(target, start, start + count * size, 0);
        for (int i = 0; i < places.length; i++) {
            int in = entries[i];
            int out = start + places[i];
            double x3 = data[in + 3];
            double x0 = data[in];
            double x1 = data[in + 1];
            double x2 = data[in + 2];
            target[out] = x0;
            target[out + size] = x1;
            target[out + 2 * size] = x2;
            target[out + 3 * size] = x3;
        }
    }
}
