package dev.sheaf.kernels.cpu.internal.lanes.svd;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import jdk.incubator.vector.DoubleVector;

/** The plane rotations of one sweep. Rotation i mixes rows i and i + 1. */
public final class RotationsF64 {
    /** The cosine of rotation i is the vector at 2 i WIDTH, and its sine is the next. */
    public final double[] pairs;

    /** Room for the sweeps of a matrix of this order. */
    public RotationsF64(int order) {
        pairs = new double[2 * order * WIDTH];
    }

    /**
     * Applies the first {@code count} rotations in turn to a tiled pack: (x, y) becomes (c x + s y, c y - s x). The new y
     * is the next rotation's x and stays in a register, so each entry is loaded and stored once.
     */
    public void apply(int count, PackF64 a) {
        double[] data = a.data();
        int step = a.rowStep();
        for (int top = a.at(0, 0), last = a.at(0, a.cols()), tileStep = TILE * a.colStep();
                top < last;
                top += tileStep) {
            int at = top;
            DoubleVector x0 = fromArray(LANES, data, at);
            DoubleVector x1 = fromArray(LANES, data, at + WIDTH);
            DoubleVector x2 = fromArray(LANES, data, at + 2 * WIDTH);
            DoubleVector x3 = fromArray(LANES, data, at + 3 * WIDTH);
            for (int pair = 0, end = top + count * step; at != end; pair += 2 * WIDTH) {
                int next = at + step;
                DoubleVector c = fromArray(LANES, pairs, pair);
                DoubleVector s = fromArray(LANES, pairs, pair + WIDTH);
                DoubleVector minusS = s.neg();
                DoubleVector y0 = fromArray(LANES, data, next);
                DoubleVector y1 = fromArray(LANES, data, next + WIDTH);
                DoubleVector y2 = fromArray(LANES, data, next + 2 * WIDTH);
                DoubleVector y3 = fromArray(LANES, data, next + 3 * WIDTH);
                c.fma(x0, s.mul(y0)).intoArray(data, at);
                c.fma(x1, s.mul(y1)).intoArray(data, at + WIDTH);
                c.fma(x2, s.mul(y2)).intoArray(data, at + 2 * WIDTH);
                c.fma(x3, s.mul(y3)).intoArray(data, at + 3 * WIDTH);
                x0 = minusS.fma(x0, c.mul(y0));
                x1 = minusS.fma(x1, c.mul(y1));
                x2 = minusS.fma(x2, c.mul(y2));
                x3 = minusS.fma(x3, c.mul(y3));
                at = next;
            }
            x0.intoArray(data, at);
            x1.intoArray(data, at + WIDTH);
            x2.intoArray(data, at + 2 * WIDTH);
            x3.intoArray(data, at + 3 * WIDTH);
        }
    }
}
