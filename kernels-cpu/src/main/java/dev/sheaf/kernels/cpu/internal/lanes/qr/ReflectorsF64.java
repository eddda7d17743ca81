package dev.sheaf.kernels.cpu.internal.lanes.qr;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.EPS;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.Tuning;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;

/**
 * Householder reflectors H_k = I - tau_k v_k v_k^T, stored as geqrf stores them: v_k is zero above row k, one at row k,
 * and below that it is column k of a pack. Q is H_0 H_1 ... The entries of the pack must be scaled, and whatever
 * the reflectors are applied to must be tiled.
 */
public final class ReflectorsF64 {
    /** A sum of squares below this may have lost terms to underflow. */
    private static final double TINY = Double.MIN_NORMAL / EPS;

    /** Lifts the square of the smallest subnormal number into the normal range, and keeps TINY far from overflow. */
    private static final double BOOST = Math.scalb((double) 1, Double.MAX_EXPONENT * 3 / 4);

    private final PackF64 a;
    private final PackF64 tau;

    /** How many reflectors can differ from the identity: one of length 1 never does. */
    private final int count;

    /** Sums over blocks of rows. JDK 17 boxes a vector that is carried through two nested loops. */
    private final double[] sums = new double[TILE * WIDTH];

    /** Reflectors that will be kept in {@code a}. */
    public ReflectorsF64(PackF64 a) {
        this.a = a;
        this.tau = PackF64.dense(Math.min(a.rows(), a.cols()), 1);
        this.count = Math.min(a.rows() - 1, a.cols());
    }

    /** The scalar factors, as a column. */
    public PackF64 tau() {
        return tau;
    }

    /** Overwrites the pack with R and the reflectors, as geqrf. */
    public void factor() {
        factor(a);
    }

    /** As {@link #factor()}, where the pack is the first columns of {@code augmented}. The others become Q^T B. */
    public void factor(PackF64 augmented) {
        for (int k = 0; k < count; k++) {
            reflect(k);
            apply(k, augmented, k + 1);
        }
    }

    /** Overwrites C with Q C, as ormqr. */
    public void multiply(PackF64 c) {
        for (int k = count - 1; k >= 0; k--) {
            apply(k, c, 0);
        }
    }

    /** Turns the first columns of the identity into those of Q, as orgqr. */
    public void accumulate(PackF64 q) {
        for (int k = count - 1; k >= 0; k--) {
            apply(k, q, k);
        }
    }

    /**
     * Makes the reflector that takes (alpha, x), column k from the diagonal down, to (beta, 0), as larfg:
     *
     * <pre>beta = -sign(alpha) |(alpha, x)|,  tau = (beta - alpha) / beta,  v = x / (alpha - beta)</pre>
     *
     * <p>It is the identity where x is exactly zero. In a deficient matrix each column can be eps times the last, so
     * the squares are summed both plain and boosted, and each lane takes the sum that is in range.
     */
    public void reflect(int k) {
        double[] data = a.data();
        int step = a.rowStep();
        int head = a.at(k, k);
        sumSquaresBelow(k);
        DoubleVector one = broadcast(LANES, 1);
        DoubleVector original = fromArray(LANES, data, head);
        DoubleVector plain = fromArray(LANES, sums, 0);
        DoubleVector boosted = fromArray(LANES, sums, WIDTH);
        VectorMask<Double> identity = boosted.eq(0);
        VectorMask<Double> tiny = original.fma(original, plain).lt(TINY);
        DoubleVector boost = one.blend(BOOST, tiny);
        DoubleVector alpha = original.mul(boost);
        DoubleVector norm = alpha.fma(alpha, plain.blend(boosted, tiny)).sqrt();
        IntVector sign = alpha.reinterpretAsInts().and(zero(LANES).neg().reinterpretAsInts());
        DoubleVector minusBeta = norm.reinterpretAsInts().or(sign).reinterpretAsDoubles();
        DoubleVector gap = alpha.add(minusBeta);
        DoubleVector factor = one.div(gap).blend(one, identity);
        gap.div(minusBeta).blend(zero(LANES), identity).intoArray(tau.data(), k * WIDTH);
        minusBeta
                .mul(one.blend(1 / BOOST, tiny))
                .neg()
                .blend(original, identity)
                .intoArray(data, head);
        for (int at = head + step, end = a.at(a.rows(), k); at != end; at += step) {
            fromArray(LANES, data, at).mul(boost).mul(factor).intoArray(data, at);
        }
    }

    private void sumSquaresBelow(int k) {
        double[] data = a.data();
        int step = a.rowStep();
        zero(LANES).intoArray(sums, 0);
        zero(LANES).intoArray(sums, WIDTH);
        for (int at = a.at(k + 1, k), left = a.rows() - k - 1; left > 0; left -= Tuning.SUM_BLOCK) {
            DoubleVector plain = zero(LANES);
            DoubleVector boosted = zero(LANES);
            for (int end = at + Math.min(left, Tuning.SUM_BLOCK) * step; at != end; at += step) {
                DoubleVector x = fromArray(LANES, data, at);
                DoubleVector large = x.mul(BOOST);
                plain = x.fma(x, plain);
                boosted = large.fma(large, boosted);
            }
            fromArray(LANES, sums, 0).add(plain).intoArray(sums, 0);
            fromArray(LANES, sums, WIDTH).add(boosted).intoArray(sums, WIDTH);
        }
    }

    /** Applies H_k to the columns of C from {@code fromCol} on: c -= tau (v^T c) v. */
    public void apply(int k, PackF64 c, int fromCol) {
        int length = a.rows() - k - 1;
        for (int col = fromCol; col < c.cols(); col += TILE) {
            int head = c.at(k, col);
            if (length <= Tuning.SUM_BLOCK) {
                applyToTile(k, c, head, c.data(), head, 0);
            } else {
                applyToTile(k, c, head, sums, 0, sumLeadingBlocks(k, c, head));
            }
        }
    }

    /** Sums v^T c for a tile into {@link #sums}, all but the last block, and returns how many rows below k it took. */
    private int sumLeadingBlocks(int k, PackF64 c, int head) {
        double[] vectors = a.data();
        double[] data = c.data();
        int vStep = a.rowStep();
        int step = c.rowStep();
        int rows = (a.rows() - k - 2) / Tuning.SUM_BLOCK * Tuning.SUM_BLOCK;
        System.arraycopy(data, head, sums, 0, TILE * WIDTH);
        for (int in = a.at(k + 1, k), at = head + step, last = at + rows * step; at != last; ) {
            DoubleVector s0 = zero(LANES);
            DoubleVector s1 = s0;
            DoubleVector s2 = s0;
            DoubleVector s3 = s0;
            for (int end = at + Tuning.SUM_BLOCK * step; at != end; in += vStep, at += step) {
                DoubleVector v = fromArray(LANES, vectors, in);
                s0 = v.fma(fromArray(LANES, data, at), s0);
                s1 = v.fma(fromArray(LANES, data, at + WIDTH), s1);
                s2 = v.fma(fromArray(LANES, data, at + 2 * WIDTH), s2);
                s3 = v.fma(fromArray(LANES, data, at + 3 * WIDTH), s3);
            }
            fromArray(LANES, sums, 0).add(s0).intoArray(sums, 0);
            fromArray(LANES, sums, WIDTH).add(s1).intoArray(sums, WIDTH);
            fromArray(LANES, sums, 2 * WIDTH).add(s2).intoArray(sums, 2 * WIDTH);
            fromArray(LANES, sums, 3 * WIDTH).add(s3).intoArray(sums, 3 * WIDTH);
        }
        return rows;
    }

    /** The tile at {@code partial[from]} holds v^T c as far as {@code summed} rows below row k. */
    private void applyToTile(int k, PackF64 c, int head, double[] partial, int from, int summed) {
        double[] vectors = a.data();
        double[] data = c.data();
        int vStep = a.rowStep();
        int step = c.rowStep();
        int below = a.at(k + 1, k);
        int end = head + (a.rows() - k) * step;
        DoubleVector s0 = fromArray(LANES, partial, from);
        DoubleVector s1 = fromArray(LANES, partial, from + WIDTH);
        DoubleVector s2 = fromArray(LANES, partial, from + 2 * WIDTH);
        DoubleVector s3 = fromArray(LANES, partial, from + 3 * WIDTH);
        for (int in = below + summed * vStep, at = head + (summed + 1) * step; at != end; in += vStep, at += step) {
            DoubleVector v = fromArray(LANES, vectors, in);
            s0 = v.fma(fromArray(LANES, data, at), s0);
            s1 = v.fma(fromArray(LANES, data, at + WIDTH), s1);
            s2 = v.fma(fromArray(LANES, data, at + 2 * WIDTH), s2);
            s3 = v.fma(fromArray(LANES, data, at + 3 * WIDTH), s3);
        }
        DoubleVector minusTau = fromArray(LANES, tau.data(), k * WIDTH).neg();
        DoubleVector w0 = minusTau.mul(s0);
        DoubleVector w1 = minusTau.mul(s1);
        DoubleVector w2 = minusTau.mul(s2);
        DoubleVector w3 = minusTau.mul(s3);
        w0.add(fromArray(LANES, data, head)).intoArray(data, head);
        w1.add(fromArray(LANES, data, head + WIDTH)).intoArray(data, head + WIDTH);
        w2.add(fromArray(LANES, data, head + 2 * WIDTH)).intoArray(data, head + 2 * WIDTH);
        w3.add(fromArray(LANES, data, head + 3 * WIDTH)).intoArray(data, head + 3 * WIDTH);
        for (int in = below, at = head + step; at != end; in += vStep, at += step) {
            DoubleVector v = fromArray(LANES, vectors, in);
            DoubleVector c0 = v.fma(w0, fromArray(LANES, data, at));
            DoubleVector c1 = v.fma(w1, fromArray(LANES, data, at + WIDTH));
            DoubleVector c2 = v.fma(w2, fromArray(LANES, data, at + 2 * WIDTH));
            DoubleVector c3 = v.fma(w3, fromArray(LANES, data, at + 3 * WIDTH));
            c0.intoArray(data, at);
            c1.intoArray(data, at + WIDTH);
            c2.intoArray(data, at + 2 * WIDTH);
            c3.intoArray(data, at + 3 * WIDTH);
        }
    }
}
