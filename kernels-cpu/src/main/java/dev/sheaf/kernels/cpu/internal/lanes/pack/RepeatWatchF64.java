package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Shape;
import java.util.Arrays;

/**
 * Tells when a pack repeats the last one bit for bit, so that its factors can serve again. Packs that differ nearly
 * always do so in their first entry, and only the last pack of a batch is copied.
 */
public final class RepeatWatchF64 {
    private final double[] kept;
    private int keptLength;

    /** A watch on real matrices of this shape. */
    public RepeatWatchF64(Shape shape) {
        this(shape, 1);
    }

    /** A watch on matrices whose entries have this many parts. */
    public RepeatWatchF64(Shape shape, int parts) {
        kept = new double[(int) shape.size() * parts * WIDTH];
    }

    /** Whether each of these matrices is the one that its lane already holds. It must see every pack, in order. */
    public boolean repeats(Batch batch, int first, int count) {
        double[] values = batch.doubles();
        int from = first * batch.stride();
        int length = count * batch.stride();
        int previous = from - kept.length;
        boolean same = first == 0
                ? length <= keptLength && Arrays.equals(values, 0, length, kept, 0, length)
                : Arrays.equals(values, from, from + length, values, previous, previous + length);
        if (!same) {
            keptLength = 0;
        }
        boolean last = first + count == batch.count();
        if (last && !same) {
            keep(values, from, length);
        } else if (last && first > 0) {
            keep(values, previous, kept.length);
        }
        return same;
    }

    private void keep(double[] values, int from, int length) {
        System.arraycopy(values, from, kept, 0, length);
        keptLength = length;
    }
}
