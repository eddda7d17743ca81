package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;

/**
 * A triangular matrix T, to solve with. Only its own triangle is read. Substitution multiplies by the reciprocals of the
 * diagonal, which keeps division off the chain from one unknown to the next.
 */
public final class TriangleF64 {
    /** T, reversed if it is upper triangular. */
    private final PackF64 lower;

    private final PackF64 diagonal;
    private final boolean reversed;

    /** The lower or upper triangle of {@code t}, with its own diagonal or with ones. */
    public TriangleF64(PackF64 t, boolean isLower, boolean unitDiagonal) {
        reversed = !isLower;
        lower = reversed ? t.reversed() : t;
        diagonal = unitDiagonal ? PackF64.ONES : lower.diagonal();
    }

    /** Overwrites the tiled pack X with T^-1 X, as trsm. */
    public void solve(PackF64 x) {
        int order = lower.rows();
        int step = reversed ? -x.rowStep() : x.rowStep();
        if (x.cols() == 1) {
            solveColumn(x.data(), x.at(reversed ? order - 1 : 0, 0), step);
            return;
        }
        for (int col = 0; col < x.cols(); col += TILE) {
            int top = x.at(reversed ? order - 1 : 0, col);
            for (int second = 1 - order % 2; second < order; second += 2) {
                solvePair(Math.max(second - 1, 0), second, x.data(), top, step);
            }
        }
    }

    /** It rounds as a tile does. */
    private void solveColumn(double[] data, int top, int step) {
        double[] triangle = lower.data();
        int across = lower.colStep();
        for (int out = top, end = top + lower.rows() * step, start = lower.origin(), pivot = diagonal.origin();
                out != end;
                out += step, start += lower.rowStep(), pivot += diagonal.rowStep()) {
            DoubleVector rest = fromArray(LANES, data, out);
            for (int at = top, in = start; at != out; in += across, at += step) {
                rest = fromArray(LANES, triangle, in).neg().fma(fromArray(LANES, data, at), rest);
            }
            broadcast(LANES, 1)
                    .div(fromArray(LANES, diagonal.data(), pivot))
                    .mul(rest)
                    .intoArray(data, out);
        }
    }

    /** Two rows of a tile share each load of the unknowns above them. A lone row stands in for its own partner. */
    private void solvePair(int first, int second, double[] data, int top, int step) {
        double[] triangle = lower.data();
        int upperRow = top + first * step;
        int lowerRow = top + second * step;
        int down = (second - first) * lower.rowStep();
        int in = lower.at(first, 0);
        DoubleVector x0 = fromArray(LANES, data, upperRow);
        DoubleVector x1 = fromArray(LANES, data, upperRow + WIDTH);
        DoubleVector x2 = fromArray(LANES, data, upperRow + 2 * WIDTH);
        DoubleVector x3 = fromArray(LANES, data, upperRow + 3 * WIDTH);
        DoubleVector y0 = fromArray(LANES, data, lowerRow);
        DoubleVector y1 = fromArray(LANES, data, lowerRow + WIDTH);
        DoubleVector y2 = fromArray(LANES, data, lowerRow + 2 * WIDTH);
        DoubleVector y3 = fromArray(LANES, data, lowerRow + 3 * WIDTH);
        for (int at = top, across = lower.colStep(); at != upperRow; in += across, at += step) {
            DoubleVector forX = fromArray(LANES, triangle, in).neg();
            DoubleVector forY = fromArray(LANES, triangle, in + down).neg();
            DoubleVector known0 = fromArray(LANES, data, at);
            x0 = forX.fma(known0, x0);
            y0 = forY.fma(known0, y0);
            DoubleVector known1 = fromArray(LANES, data, at + WIDTH);
            x1 = forX.fma(known1, x1);
            y1 = forY.fma(known1, y1);
            DoubleVector known2 = fromArray(LANES, data, at + 2 * WIDTH);
            x2 = forX.fma(known2, x2);
            y2 = forY.fma(known2, y2);
            DoubleVector known3 = fromArray(LANES, data, at + 3 * WIDTH);
            x3 = forX.fma(known3, x3);
            y3 = forY.fma(known3, y3);
        }
        DoubleVector one = broadcast(LANES, 1);
        DoubleVector overX = one.div(fromArray(LANES, diagonal.data(), diagonal.at(first, 0)));
        DoubleVector overY = one.div(fromArray(LANES, diagonal.data(), diagonal.at(second, 0)));
        DoubleVector link = fromArray(LANES, triangle, in + down).neg();
        x0 = overX.mul(x0);
        x1 = overX.mul(x1);
        x2 = overX.mul(x2);
        x3 = overX.mul(x3);
        link.fma(x0, y0).mul(overY).intoArray(data, lowerRow);
        link.fma(x1, y1).mul(overY).intoArray(data, lowerRow + WIDTH);
        link.fma(x2, y2).mul(overY).intoArray(data, lowerRow + 2 * WIDTH);
        link.fma(x3, y3).mul(overY).intoArray(data, lowerRow + 3 * WIDTH);
        x0.intoArray(data, upperRow);
        x1.intoArray(data, upperRow + WIDTH);
        x2.intoArray(data, upperRow + 2 * WIDTH);
        x3.intoArray(data, upperRow + 3 * WIDTH);
    }
}
