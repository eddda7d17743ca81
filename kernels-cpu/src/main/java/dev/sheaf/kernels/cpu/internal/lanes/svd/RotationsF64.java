package dev.sheaf.kernels.cpu.internal.lanes.svd;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import jdk.incubator.vector.DoubleVector;

/**
 * The plane rotations of one sweep. Rotation i takes rows i and i + 1, (x, y), to (c x + s y, c y - s x). The new y is the
 * next rotation's x and stays in a register, so each entry is loaded and stored once.
 */
public final class RotationsF64 {
    private final PackF64 pairs;

    /** Row i of {@code pairs} will hold the cosine of rotation i, and right after it the sine. */
    public RotationsF64(PackF64 pairs) {
        this.pairs = pairs;
    }

    /** Applies the first {@code count} rotations in turn to a tiled pack. */
    public void apply(int count, PackF64 a) {
        int col = 0;
        for (; col + TILE < a.cols(); col += 2 * TILE) {
            applyToTwoTiles(count, a, col);
        }
        if (col < a.cols()) {
            applyToOneTile(count, a, col);
        }
    }

    private void applyToOneTile(int count, PackF64 a, int col) {
        double[] data = a.data();
        double[] angles = pairs.data();
        int step = a.rowStep();
        int at = a.at(0, col);
        DoubleVector x0 = fromArray(LANES, data, at);
        DoubleVector x1 = fromArray(LANES, data, at + WIDTH);
        DoubleVector x2 = fromArray(LANES, data, at + 2 * WIDTH);
        DoubleVector x3 = fromArray(LANES, data, at + 3 * WIDTH);
        for (int pair = pairs.origin(), pairStep = pairs.rowStep(), end = at + count * step;
                at != end;
                pair += pairStep) {
            int next = at + step;
            DoubleVector c = fromArray(LANES, angles, pair);
            DoubleVector s = fromArray(LANES, angles, pair + WIDTH);
            DoubleVector minusS = s.neg();
            DoubleVector y0 = fromArray(LANES, data, next);
            DoubleVector y1 = fromArray(LANES, data, next + WIDTH);
            DoubleVector y2 = fromArray(LANES, data, next + 2 * WIDTH);
            DoubleVector y3 = fromArray(LANES, data, next + 3 * WIDTH);
            c.fma(x0, s.mul(y0)).intoArray(data, at);
            c.fma(x1, s.mul(y1)).intoArray(data, at + WIDTH);
            c.fma(x2, s.mul(y2)).intoArray(data, at + 2 * WIDTH);
            c.fma(x3, s.mul(y3)).intoArray(data, at + 3 * WIDTH);
            x0 = c.fma(y0, minusS.mul(x0));
            x1 = c.fma(y1, minusS.mul(x1));
            x2 = c.fma(y2, minusS.mul(x2));
            x3 = c.fma(y3, minusS.mul(x3));
            at = next;
        }
        x0.intoArray(data, at);
        x1.intoArray(data, at + WIDTH);
        x2.intoArray(data, at + 2 * WIDTH);
        x3.intoArray(data, at + 3 * WIDTH);
    }

    private void applyToTwoTiles(int count, PackF64 a, int col) {
        double[] data = a.data();
        double[] angles = pairs.data();
        int step = a.rowStep();
        int at = a.at(0, col);
        DoubleVector x0 = fromArray(LANES, data, at);
        DoubleVector x1 = fromArray(LANES, data, at + WIDTH);
        DoubleVector x2 = fromArray(LANES, data, at + 2 * WIDTH);
        DoubleVector x3 = fromArray(LANES, data, at + 3 * WIDTH);
        DoubleVector x4 = fromArray(LANES, data, at + 4 * WIDTH);
        DoubleVector x5 = fromArray(LANES, data, at + 5 * WIDTH);
        DoubleVector x6 = fromArray(LANES, data, at + 6 * WIDTH);
        DoubleVector x7 = fromArray(LANES, data, at + 7 * WIDTH);
        for (int pair = pairs.origin(), pairStep = pairs.rowStep(), end = at + count * step;
                at != end;
                pair += pairStep) {
            int next = at + step;
            DoubleVector c = fromArray(LANES, angles, pair);
            DoubleVector s = fromArray(LANES, angles, pair + WIDTH);
            DoubleVector minusS = s.neg();
            // The two ends go first, so that their bounds checks cover the rest.
            DoubleVector y0 = fromArray(LANES, data, next);
            DoubleVector y7 = fromArray(LANES, data, next + 7 * WIDTH);
            DoubleVector y1 = fromArray(LANES, data, next + WIDTH);
            DoubleVector y2 = fromArray(LANES, data, next + 2 * WIDTH);
            c.fma(x0, s.mul(y0)).intoArray(data, at);
            c.fma(x7, s.mul(y7)).intoArray(data, at + 7 * WIDTH);
            c.fma(x1, s.mul(y1)).intoArray(data, at + WIDTH);
            c.fma(x2, s.mul(y2)).intoArray(data, at + 2 * WIDTH);
            x0 = c.fma(y0, minusS.mul(x0));
            x7 = c.fma(y7, minusS.mul(x7));
            x1 = c.fma(y1, minusS.mul(x1));
            x2 = c.fma(y2, minusS.mul(x2));
            DoubleVector y3 = fromArray(LANES, data, next + 3 * WIDTH);
            DoubleVector y4 = fromArray(LANES, data, next + 4 * WIDTH);
            DoubleVector y5 = fromArray(LANES, data, next + 5 * WIDTH);
            DoubleVector y6 = fromArray(LANES, data, next + 6 * WIDTH);
            c.fma(x3, s.mul(y3)).intoArray(data, at + 3 * WIDTH);
            c.fma(x4, s.mul(y4)).intoArray(data, at + 4 * WIDTH);
            c.fma(x5, s.mul(y5)).intoArray(data, at + 5 * WIDTH);
            c.fma(x6, s.mul(y6)).intoArray(data, at + 6 * WIDTH);
            x3 = c.fma(y3, minusS.mul(x3));
            x4 = c.fma(y4, minusS.mul(x4));
            x5 = c.fma(y5, minusS.mul(x5));
            x6 = c.fma(y6, minusS.mul(x6));
            at = next;
        }
        x0.intoArray(data, at);
        x1.intoArray(data, at + WIDTH);
        x2.intoArray(data, at + 2 * WIDTH);
        x3.intoArray(data, at + 3 * WIDTH);
        x4.intoArray(data, at + 4 * WIDTH);
        x5.intoArray(data, at + 5 * WIDTH);
        x6.intoArray(data, at + 6 * WIDTH);
        x7.intoArray(data, at + 7 * WIDTH);
    }
}
