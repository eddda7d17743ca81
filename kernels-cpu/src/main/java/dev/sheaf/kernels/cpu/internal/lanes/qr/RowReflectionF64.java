package dev.sheaf.kernels.cpu.internal.lanes.qr;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import jdk.incubator.vector.DoubleVector;

/**
 * x -= tau_k (x v_k) v_k^T for the rows x of a tiled pack. The last tile runs into the spare columns, which must be zero. A
 * reflector of one or two tiles stays in registers, and its loops over a row are written out.
 */
final class RowReflectionF64 {
    /** v_k is column k, with its one and the zeros past its end written out. The columns are contiguous. */
    private final PackF64 v;

    private final double[] tau;

    RowReflectionF64(PackF64 v, double[] tau) {
        this.v = v;
        this.tau = tau;
    }

    /** Applies H_k to the rows of C from {@code fromRow} on. */
    void apply(int k, PackF64 c, int fromRow) {
        int length = v.rows() - k;
        if (length <= TILE) {
            applyToOneTile(k, c, fromRow);
        } else if (length <= 2 * TILE) {
            applyToTwoTiles(k, c, fromRow);
        } else {
            applyToManyTiles(k, c, fromRow);
        }
    }

    private void applyToOneTile(int k, PackF64 c, int fromRow) {
        double[] data = c.data();
        double[] vectors = v.data();
        int head = v.at(k, k);
        DoubleVector v3 = fromArray(LANES, vectors, head + 3 * WIDTH);
        DoubleVector v1 = fromArray(LANES, vectors, head + WIDTH);
        DoubleVector v2 = fromArray(LANES, vectors, head + 2 * WIDTH);
        DoubleVector minusTau = fromArray(LANES, tau, k * WIDTH).neg();
        for (int at = c.at(fromRow, k), end = c.at(c.rows(), k), step = c.rowStep(); at != end; at += step) {
            DoubleVector x0 = fromArray(LANES, data, at);
            DoubleVector odd = v3.mul(fromArray(LANES, data, at + 3 * WIDTH));
            odd = v1.fma(fromArray(LANES, data, at + WIDTH), odd);
            DoubleVector even = v2.fma(fromArray(LANES, data, at + 2 * WIDTH), x0);
            DoubleVector w = minusTau.mul(odd.add(even));
            w.add(x0).intoArray(data, at);
            w.fma(v1, fromArray(LANES, data, at + WIDTH)).intoArray(data, at + WIDTH);
            w.fma(v2, fromArray(LANES, data, at + 2 * WIDTH)).intoArray(data, at + 2 * WIDTH);
            w.fma(v3, fromArray(LANES, data, at + 3 * WIDTH)).intoArray(data, at + 3 * WIDTH);
        }
    }

    private void applyToTwoTiles(int k, PackF64 c, int fromRow) {
        double[] data = c.data();
        double[] vectors = v.data();
        int head = v.at(k, k);
        DoubleVector v7 = fromArray(LANES, vectors, head + 7 * WIDTH);
        DoubleVector v1 = fromArray(LANES, vectors, head + WIDTH);
        DoubleVector v2 = fromArray(LANES, vectors, head + 2 * WIDTH);
        DoubleVector v3 = fromArray(LANES, vectors, head + 3 * WIDTH);
        DoubleVector v4 = fromArray(LANES, vectors, head + 4 * WIDTH);
        DoubleVector v5 = fromArray(LANES, vectors, head + 5 * WIDTH);
        DoubleVector v6 = fromArray(LANES, vectors, head + 6 * WIDTH);
        DoubleVector minusTau = fromArray(LANES, tau, k * WIDTH).neg();
        for (int at = c.at(fromRow, k), end = c.at(c.rows(), k), step = c.rowStep(); at != end; at += step) {
            DoubleVector x0 = fromArray(LANES, data, at);
            DoubleVector odd = v7.mul(fromArray(LANES, data, at + 7 * WIDTH));
            odd = v1.fma(fromArray(LANES, data, at + WIDTH), odd);
            DoubleVector even = v2.fma(fromArray(LANES, data, at + 2 * WIDTH), x0);
            odd = v3.fma(fromArray(LANES, data, at + 3 * WIDTH), odd);
            even = v4.fma(fromArray(LANES, data, at + 4 * WIDTH), even);
            odd = v5.fma(fromArray(LANES, data, at + 5 * WIDTH), odd);
            even = v6.fma(fromArray(LANES, data, at + 6 * WIDTH), even);
            DoubleVector w = minusTau.mul(odd.add(even));
            w.add(x0).intoArray(data, at);
            w.fma(v1, fromArray(LANES, data, at + WIDTH)).intoArray(data, at + WIDTH);
            w.fma(v2, fromArray(LANES, data, at + 2 * WIDTH)).intoArray(data, at + 2 * WIDTH);
            w.fma(v3, fromArray(LANES, data, at + 3 * WIDTH)).intoArray(data, at + 3 * WIDTH);
            w.fma(v4, fromArray(LANES, data, at + 4 * WIDTH)).intoArray(data, at + 4 * WIDTH);
            w.fma(v5, fromArray(LANES, data, at + 5 * WIDTH)).intoArray(data, at + 5 * WIDTH);
            w.fma(v6, fromArray(LANES, data, at + 6 * WIDTH)).intoArray(data, at + 6 * WIDTH);
            w.fma(v7, fromArray(LANES, data, at + 7 * WIDTH)).intoArray(data, at + 7 * WIDTH);
        }
    }

    private void applyToManyTiles(int k, PackF64 c, int fromRow) {
        double[] data = c.data();
        double[] vectors = v.data();
        int head = v.at(k, k);
        int end = v.at(v.rows(), k);
        int tileStep = TILE * c.colStep();
        DoubleVector minusTau = fromArray(LANES, tau, k * WIDTH).neg();
        for (int row = c.at(fromRow, k), last = c.at(c.rows(), k); row != last; row += c.rowStep()) {
            DoubleVector even = zero(LANES);
            DoubleVector odd = even;
            for (int in = head, at = row; in < end; in += tileStep, at += tileStep) {
                even = fromArray(LANES, vectors, in).fma(fromArray(LANES, data, at), even);
                odd = fromArray(LANES, vectors, in + WIDTH).fma(fromArray(LANES, data, at + WIDTH), odd);
                even = fromArray(LANES, vectors, in + 2 * WIDTH).fma(fromArray(LANES, data, at + 2 * WIDTH), even);
                odd = fromArray(LANES, vectors, in + 3 * WIDTH).fma(fromArray(LANES, data, at + 3 * WIDTH), odd);
            }
            DoubleVector w = minusTau.mul(odd.add(even));
            for (int in = head, at = row; in < end; in += tileStep, at += tileStep) {
                DoubleVector x0 = w.fma(fromArray(LANES, vectors, in), fromArray(LANES, data, at));
                DoubleVector x1 = w.fma(fromArray(LANES, vectors, in + WIDTH), fromArray(LANES, data, at + WIDTH));
                DoubleVector x2 =
                        w.fma(fromArray(LANES, vectors, in + 2 * WIDTH), fromArray(LANES, data, at + 2 * WIDTH));
                DoubleVector x3 =
                        w.fma(fromArray(LANES, vectors, in + 3 * WIDTH), fromArray(LANES, data, at + 3 * WIDTH));
                x0.intoArray(data, at);
                x1.intoArray(data, at + WIDTH);
                x2.intoArray(data, at + 2 * WIDTH);
                x3.intoArray(data, at + 3 * WIDTH);
            }
        }
    }
}
