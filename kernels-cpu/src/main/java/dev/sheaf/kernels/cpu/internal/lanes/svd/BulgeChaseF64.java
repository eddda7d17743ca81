package dev.sheaf.kernels.cpu.internal.lanes.svd;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;

/**
 * The QR sweep of a bidiagonal matrix. Rotations of columns and of rows take turns to move a bulge g down, and along the
 * sequence d0, e0, d1, e1, ... they are the same step: take the entry before, f, and g to (r, 0), then turn this entry x and
 * the next y, which spills a new bulge from the third.
 *
 * <p>Each turn waits for the root and the division of the last. So there is room for two packs, whose turns alternate, and
 * all state lies in memory: a record of vectors for each entry of each pack.
 */
final class BulgeChaseF64 {
    /** Where a block starts after a zero, f and g arrive as zeros and these two are added. */
    static final int START_F = 2 * WIDTH;

    static final int START_G = 3 * WIDTH;

    /** Zero where a block starts, so that the zero before it stays, and one elsewhere. */
    static final int CONTINUES = 4 * WIDTH;

    static final int BULGE = WIDTH;
    private static final int COSINE = 5 * WIDTH;
    private static final int SINE = 6 * WIDTH;
    private static final int RECORD = 7 * WIDTH;

    /** From an entry to the next of its pack. */
    static final int NEXT = 2 * RECORD;

    private final int order;
    private final double[] data;

    BulgeChaseF64(int order) {
        this.order = order;
        data = new double[(2 * order + 1) * NEXT];
        for (int record = 0; record < data.length; record += RECORD) {
            Arrays.fill(data, record + CONTINUES, record + CONTINUES + WIDTH, 1);
        }
    }

    /** d beside e, for the first or the second pack. */
    PackF64 bands(int pack) {
        return new PackF64(data, NEXT + pack * RECORD, order, 2, 2 * NEXT, NEXT);
    }

    /** The rotations of one pack: side 0 has those of its columns, and side 1 those of its rows. */
    RotationsF64 rotations(int pack, int side) {
        return new RotationsF64(new PackF64(data, bands(pack).at(0, side) + COSINE, order - 1, 2, 2 * NEXT, WIDTH));
    }

    /** Sweeps the first {@code count} off-diagonal entries of the packs from {@code first} to {@code last}. */
    void sweep(int count, int first, int last) {
        double[] records = data;
        DoubleVector zero = zero(LANES);
        DoubleVector one = broadcast(LANES, 1);
        int start = NEXT + first * RECORD;
        for (int at = start, step = first == last ? NEXT : RECORD, end = start + 2 * count * NEXT;
                at != end;
                at += step) {
            DoubleVector f = fromArray(LANES, records, at - NEXT);
            DoubleVector third = fromArray(LANES, records, at + 2 * NEXT);
            DoubleVector g = fromArray(LANES, records, at + BULGE);
            DoubleVector x = fromArray(LANES, records, at);
            DoubleVector y = fromArray(LANES, records, at + NEXT);
            DoubleVector continues = fromArray(LANES, records, at + CONTINUES);
            DoubleVector startF = fromArray(LANES, records, at + NEXT + START_F);
            DoubleVector startG = fromArray(LANES, records, at + NEXT + START_G);

            DoubleVector square = g.mul(g);
            VectorMask<Double> idle = square.lt(Double.MIN_NORMAL);
            DoubleVector r = f.fma(f, square).blend(one, idle).sqrt();
            DoubleVector inverse = one.div(r);
            DoubleVector rc = f.blend(one, idle);
            DoubleVector rs = g.blend(zero, idle);
            r.blend(f, idle).mul(continues).intoArray(records, at - NEXT);

            // The next turn waits for its f and g, which so take the inverse last.
            rs.mul(third).fma(inverse, startG).intoArray(records, at + NEXT + BULGE);
            rc.fma(x, rs.mul(y)).fma(inverse, startF).intoArray(records, at);
            DoubleVector c = rc.mul(inverse);
            DoubleVector s = rs.mul(inverse);
            c.fma(y, s.mul(x.neg())).intoArray(records, at + NEXT);
            c.mul(third).intoArray(records, at + 2 * NEXT);
            c.intoArray(records, at + COSINE);
            s.intoArray(records, at + SINE);
        }
    }
}
