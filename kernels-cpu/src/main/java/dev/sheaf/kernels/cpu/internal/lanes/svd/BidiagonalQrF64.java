package dev.sheaf.kernels.cpu.internal.lanes.svd;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.EPS;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.Tuning;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;

/**
 * Diagonalises an upper bidiagonal matrix B by implicit QR sweeps (Golub and Kahan), as bdsqr, to an accuracy relative
 * to its largest entry.
 *
 * <p>Each lane deflates at its own pace. A sweep runs from the top to the last off-diagonal entry that any lane still
 * has, and starts a new bulge after each zero. Where a lane has a zero its rotations are exactly the identity, so the
 * sweeps that its neighbours need can change nothing but the sign of a zero.
 */
final class BidiagonalQrF64 {
    private final int order;

    private final BandsF64 matrix;
    private final PackF64 bands;
    private final RotationsF64 left;
    private final RotationsF64 right;

    /** The shift of the next sweep, on the scale of B^T B. */
    private final double[] shift = new double[WIDTH];

    BidiagonalQrF64(int order) {
        this.order = order;
        matrix = new BandsF64(order);
        bands = matrix.entries();
        left = new RotationsF64(order);
        right = new RotationsF64(order);
    }

    /** The column of singular values, unsorted and with either sign. */
    PackF64 values() {
        return matrix.diagonal();
    }

    /** Takes B from the two diagonals of {@code b}, and applies the rotations to U^T and V^T, which may be empty. */
    void diagonalise(PackF64 b, PackF64 ut, PackF64 vt) {
        matrix.load(b);
        int unfinished = deflateAndShift(order - 1);
        for (int sweep = 0; unfinished > 0 && sweep < Tuning.MAX_SWEEPS_PER_VALUE * order; sweep++) {
            chaseBulges(unfinished);
            left.apply(unfinished, ut);
            right.apply(unfinished, vt);
            unfinished = deflateAndShift(unfinished);
        }
        matrix.unscale();
    }

    boolean converged(int lane) {
        return matrix.isDiagonal(lane);
    }

    /**
     * Zeroes the negligible ones among the first {@code count} off-diagonal entries, and returns how many reach to the
     * last that is left in any lane.
     *
     * <p>The shift is Wilkinson's: the eigenvalue nearer to r of [p q; q r], the last 2x2 block of B^T B that is not
     * diagonal. A bulge cannot pass a negligible diagonal entry, so a lane with one takes no shift, which moves that
     * entry to the end of its block and splits it off.
     */
    private int deflateAndShift(int count) {
        double[] data = bands.data();
        DoubleVector zero = zero(LANES);
        DoubleVector p = zero;
        DoubleVector q = zero;
        DoubleVector r = zero;
        DoubleVector blocked = zero;
        for (int at = bands.origin(), step = bands.rowStep(), end = bands.at(count, 0); at != end; at += step) {
            DoubleVector above = fromArray(LANES, data, at - WIDTH);
            DoubleVector d = fromArray(LANES, data, at);
            DoubleVector e = fromArray(LANES, data, at + WIDTH);
            DoubleVector next = fromArray(LANES, data, at + 2 * WIDTH);
            DoubleVector tolerance = d.abs().add(next.abs()).mul(EPS).add(BandsF64.NEGLIGIBLE);
            // Tested after zeroing, so that NaN counts as a split too.
            DoubleVector kept = zero.blend(e, tolerance.lt(e.abs()));
            VectorMask<Double> split = kept.eq(zero);
            kept.intoArray(data, at + WIDTH);
            p = d.fma(d, above.mul(above)).blend(p, split);
            q = d.mul(e).blend(q, split);
            r = next.fma(next, e.mul(e)).blend(r, split);
            DoubleVector smaller = d.abs().blend(next.abs(), next.abs().lt(d.abs()));
            blocked = zero.blend(1, smaller.lt(BandsF64.NEGLIGIBLE / 2))
                    .blend(zero, split)
                    .add(blocked);
        }
        DoubleVector half = broadcast(LANES, (double) 1 / 2);
        DoubleVector gap = half.mul(p).sub(half.mul(r));
        DoubleVector square = q.mul(q);
        DoubleVector root = gap.fma(gap, square).sqrt();
        DoubleVector wilkinson =
                square.div(gap.add(root.blend(root.neg(), gap.lt(zero)))).neg().add(r);
        wilkinson.blend(zero, zero.lt(blocked)).intoArray(shift, 0);
        return matrix.trim(count);
    }

    /**
     * One sweep. Rotations of columns and of rows take turns to move the bulge g down, and along the sequence d0, e0,
     * d1, e1, ... they are the same step: take (f, g) to (r, 0), then turn the next two entries x and y, which spills a
     * new bulge from the third. A block starts from (f, g) = (d^2 - shift, d e), or with no shift from (d, e).
     */
    private void chaseBulges(int count) {
        double[] data = bands.data();
        DoubleVector zero = zero(LANES);
        DoubleVector one = broadcast(LANES, 1);
        DoubleVector minusShift = fromArray(LANES, shift, 0).neg();
        VectorMask<Double> unshifted = minusShift.eq(zero);
        int at = bands.origin();
        DoubleVector x = fromArray(LANES, data, at);
        DoubleVector y = fromArray(LANES, data, at + WIDTH);
        DoubleVector f = zero;
        DoubleVector g = zero;
        for (int turn = 0, step = bands.colStep(), end = bands.at(count, 0); at != end; turn++, at += step) {
            // Only a rotation of columns can start a block, and it does so after a zero.
            int ofRows = turn & 1;
            VectorMask<Double> continues =
                    zero.lt(fromArray(LANES, data, at - WIDTH).abs().add(ofRows));
            DoubleVector weight = x.blend(one, unshifted);
            f = weight.fma(x, minusShift).blend(f, continues);
            g = weight.mul(y).blend(g, continues);

            DoubleVector square = g.mul(g);
            VectorMask<Double> idle = square.lt(Double.MIN_NORMAL);
            DoubleVector r = f.fma(f, square).blend(one, idle).sqrt();
            DoubleVector inverse = one.div(r);
            DoubleVector c = f.blend(one, idle).mul(inverse);
            DoubleVector s = g.blend(zero, idle).mul(inverse);
            double[] pairs = ofRows == 0 ? right.pairs : left.pairs;
            c.intoArray(pairs, (turn - ofRows) * WIDTH);
            s.intoArray(pairs, (turn - ofRows + 1) * WIDTH);
            zero.blend(r.blend(f, idle), continues).intoArray(data, at - WIDTH);

            DoubleVector third = fromArray(LANES, data, at + 2 * WIDTH);
            f = c.fma(x, s.mul(y));
            x = c.fma(y, s.mul(x).neg());
            g = s.mul(third);
            y = c.mul(third);
        }
        f.intoArray(data, at - WIDTH);
        x.intoArray(data, at);
    }
}
