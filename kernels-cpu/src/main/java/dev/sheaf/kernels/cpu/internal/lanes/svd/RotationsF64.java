package dev.sheaf.kernels.cpu.internal.lanes.svd;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import jdk.incubator.vector.DoubleVector;

/** The plane rotations of one sweep. Rotation i mixes columns i and i + 1. */
public final class RotationsF64 {
    /** The cosine of rotation i is the vector at i * WIDTH. */
    public final double[] cosines;

    /** The sines, likewise. */
    public final double[] sines;

    /** Room for the sweeps of a matrix of this order. */
    public RotationsF64(int order) {
        cosines = new double[order * WIDTH];
        sines = new double[order * WIDTH];
    }

    /**
     * Applies the first {@code count} rotations in turn: (x, y) becomes (c x + s y, c y - s x). The new y is the next
     * rotation's x and stays in a register, so each entry is loaded and stored once. Four rows share each load of c and
     * s; past the end, the last row stands in for the missing ones.
     */
    public void apply(int count, PackF64 a) {
        double[] data = a.data();
        int step = a.colStep();
        for (int row = 0, last = a.rows() - 1; row <= last; row += 4) {
            int to1 = Math.min(1, last - row) * a.rowStep();
            int to2 = Math.min(2, last - row) * a.rowStep();
            int to3 = Math.min(3, last - row) * a.rowStep();
            int at = a.at(row, 0);
            DoubleVector x0 = fromArray(LANES, data, at);
            DoubleVector x1 = fromArray(LANES, data, at + to1);
            DoubleVector x2 = fromArray(LANES, data, at + to2);
            DoubleVector x3 = fromArray(LANES, data, at + to3);
            for (int i = 0, end = at + count * step; at != end; i += WIDTH, at += step) {
                DoubleVector c = fromArray(LANES, cosines, i);
                DoubleVector s = fromArray(LANES, sines, i);
                DoubleVector minusS = s.neg();
                DoubleVector y0 = fromArray(LANES, data, at + step);
                DoubleVector y1 = fromArray(LANES, data, at + step + to1);
                DoubleVector y2 = fromArray(LANES, data, at + step + to2);
                DoubleVector y3 = fromArray(LANES, data, at + step + to3);
                c.fma(x0, s.mul(y0)).intoArray(data, at);
                c.fma(x1, s.mul(y1)).intoArray(data, at + to1);
                c.fma(x2, s.mul(y2)).intoArray(data, at + to2);
                c.fma(x3, s.mul(y3)).intoArray(data, at + to3);
                x0 = minusS.fma(x0, c.mul(y0));
                x1 = minusS.fma(x1, c.mul(y1));
                x2 = minusS.fma(x2, c.mul(y2));
                x3 = minusS.fma(x3, c.mul(y3));
            }
            x0.intoArray(data, at);
            x1.intoArray(data, at + to1);
            x2.intoArray(data, at + to2);
            x3.intoArray(data, at + to3);
        }
    }
}
