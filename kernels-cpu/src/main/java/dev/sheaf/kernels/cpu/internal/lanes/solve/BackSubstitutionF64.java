package dev.sheaf.kernels.cpu.internal.lanes.solve;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.EPS;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;

/** Solves with the U of a tridiagonal matrix, and on request nudges each pivot that is too small to divide by. */
final class BackSubstitutionF64 {
    private final PackF64 bands;
    private final PackF64 u;
    private final PackF64 x;
    private final boolean perturbs;

    /** The current row's pivot, and the largest of its right-hand sides. */
    private final double[] pivots = new double[WIDTH];

    private final double[] largestSides = new double[WIDTH];

    /** The first nudge of each lane, or zero until one is needed. */
    private final double[] deltas = new double[WIDTH];

    /** The layouts are those of {@link BandEliminationF64}. */
    BackSubstitutionF64(PackF64 bands, PackF64 u, PackF64 x, boolean perturbs) {
        this.bands = bands;
        this.u = u;
        this.x = x;
        this.perturbs = perturbs;
    }

    /** Overwrites X with U^-1 X. */
    void run(int count) {
        Arrays.fill(deltas, 0);
        for (int row = x.rows() - 1; row >= 0; row--) {
            for (int distance = 1; distance <= 2 && row + distance < x.rows(); distance++) {
                subtractKnown(row, distance);
            }
            System.arraycopy(u.data(), u.at(row, 0), pivots, 0, WIDTH);
            if (perturbs && anyPivotIsSuspect(row)) {
                for (int lane = 0; lane < count; lane++) {
                    nudge(lane);
                }
            }
            divideByPivots(row);
        }
    }

    private void subtractKnown(int row, int distance) {
        double[] data = x.data();
        int down = distance * x.rowStep();
        DoubleVector factor = fromArray(LANES, u.data(), u.at(row, distance));
        for (int at = x.at(row, 0), end = x.at(row, x.cols()); at != end; at += x.colStep()) {
            fromArray(LANES, data, at)
                    .sub(factor.mul(fromArray(LANES, data, at + down)))
                    .intoArray(data, at);
        }
    }

    private boolean anyPivotIsSuspect(int row) {
        DoubleVector largest = zero(LANES);
        for (int at = x.at(row, 0), end = x.at(row, x.cols()); at != end; at += x.colStep()) {
            largest = fromArray(LANES, x.data(), at).abs().max(largest);
        }
        largest.intoArray(largestSides, 0);
        DoubleVector limit = fromArray(LANES, pivots, 0).abs().mul(1 / Double.MIN_NORMAL);
        return !fromArray(LANES, largestSides, 0).lt(limit).allTrue();
    }

    private void nudge(int lane) {
        if (isTooSmall(lane)) {
            if (deltas[lane] == 0) {
                deltas[lane] = Math.max(EPS * largestEntry(lane), Double.MIN_NORMAL);
            }
            for (double step = Math.copySign(deltas[lane], pivots[lane]); isTooSmall(lane); step *= 2) {
                pivots[lane] += step;
            }
        }
    }

    private boolean isTooSmall(int lane) {
        double size = Math.abs(pivots[lane]);
        return size < 1 && (size == 0 || largestSides[lane] > size / Double.MIN_NORMAL);
    }

    /** The largest magnitude in the first equation, in all but the last two rows of U, and in U's last pivot. */
    private double largestEntry(int lane) {
        double largest = Math.abs(u.get(u.rows() - 1, 0, lane));
        for (int col = 0; col < 3; col++) {
            largest = Math.max(largest, Math.abs(bands.get(0, col, lane)));
            for (int row = 0; row < u.rows() - 2; row++) {
                largest = Math.max(largest, Math.abs(u.get(row, col, lane)));
            }
        }
        return largest;
    }

    private void divideByPivots(int row) {
        double[] data = x.data();
        DoubleVector pivot = fromArray(LANES, pivots, 0);
        for (int at = x.at(row, 0), end = x.at(row, x.cols()); at != end; at += x.colStep()) {
            fromArray(LANES, data, at).div(pivot).intoArray(data, at);
        }
    }
}
