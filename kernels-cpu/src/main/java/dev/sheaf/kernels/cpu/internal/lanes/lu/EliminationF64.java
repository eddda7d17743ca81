package dev.sheaf.kernels.cpu.internal.lanes.lu;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.sheaf.kernels.cpu.internal.lanes.Tuning;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ProductsF64;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;

/**
 * Gaussian elimination in place, in Crout's order: step k finishes column k of L and row k of U with inner products.
 * Each entry is stored once, where the usual order stores the whole trailing block at every step.
 */
public final class EliminationF64 {
    private final PackF64 a;
    private final PackF64 transposed;
    private final boolean pivoting;
    private final int steps;

    /** For each step, the row that became the pivot row, as a floating number so that it shares the data's masks. */
    private final double[] pivotRows;

    /** Prepares to factor what {@code a} will hold. */
    public EliminationF64(PackF64 a, boolean pivoting) {
        this.a = a;
        this.transposed = a.transposed();
        this.pivoting = pivoting;
        this.steps = Math.min(a.rows(), a.cols());
        this.pivotRows = new double[steps * WIDTH];
        for (int k = 0; k < steps; k++) {
            Arrays.fill(pivotRows, k * WIDTH, (k + 1) * WIDTH, k);
        }
    }

    /** Overwrites the matrix with L and U, as getrf. The column under a zero pivot is left undivided. */
    public void factor() {
        for (int k = 0; k < steps; k++) {
            if (k > 0) {
                ProductsF64.subtractProduct(a, a, a, k, k, k);
            }
            if (k + 1 < a.rows()) {
                if (pivoting) {
                    choosePivot(k);
                    swapRows(k);
                }
                divideByPivot(k);
            }
            if (k > 0) {
                ProductsF64.subtractProduct(transposed, transposed, transposed, k + 1, k, k);
            }
        }
    }

    /** The row that step k exchanged with row k. */
    public int pivotRow(int k, int lane) {
        return (int) pivotRows[k * WIDTH + lane];
    }

    private void choosePivot(int k) {
        double[] data = a.data();
        int step = a.rowStep();
        DoubleVector row = broadcast(LANES, (double) k);
        DoubleVector best = row;
        DoubleVector largest = fromArray(LANES, data, a.at(k, k)).abs();
        for (int at = a.at(k + 1, k), end = a.at(a.rows(), k); at != end; at += step) {
            row = row.add(1);
            DoubleVector magnitude = fromArray(LANES, data, at).abs();
            VectorMask<Double> larger = largest.lt(magnitude);
            largest = largest.blend(magnitude, larger);
            best = best.blend(row, larger);
        }
        best.intoArray(pivotRows, k * WIDTH);
    }

    private void swapRows(int k) {
        if (Tuning.swapsByBlending(a.rows() - k - 1, WIDTH)) {
            swapByBlending(k);
        } else {
            swapLaneByLane(k);
        }
    }

    private void swapByBlending(int k) {
        double[] data = a.data();
        int step = a.colStep();
        DoubleVector chosen = fromArray(LANES, pivotRows, k * WIDTH);
        for (int row = k + 1; row < a.rows(); row++) {
            VectorMask<Double> swaps = chosen.eq((double) row);
            int down = (row - k) * a.rowStep();
            for (int at = a.at(k, 0), end = a.at(k, a.cols()); at != end; at += step) {
                DoubleVector upper = fromArray(LANES, data, at);
                DoubleVector lower = fromArray(LANES, data, at + down);
                upper.blend(lower, swaps).intoArray(data, at);
                lower.blend(upper, swaps).intoArray(data, at + down);
            }
        }
    }

    private void swapLaneByLane(int k) {
        double[] data = a.data();
        int step = a.colStep();
        for (int lane = 0; lane < WIDTH; lane++) {
            int down = (pivotRow(k, lane) - k) * a.rowStep();
            for (int at = a.at(k, 0) + lane, end = a.at(k, a.cols()) + lane; at != end; at += step) {
                double upper = data[at];
                data[at] = data[at + down];
                data[at + down] = upper;
            }
        }
    }

    /** Divides, because the reciprocal of a subnormal pivot overflows. */
    private void divideByPivot(int k) {
        double[] data = a.data();
        int step = a.rowStep();
        DoubleVector pivot = fromArray(LANES, data, a.at(k, k));
        DoubleVector divisor = pivot.blend(broadcast(LANES, 1), pivot.eq(0));
        for (int at = a.at(k + 1, k), end = a.at(a.rows(), k); at != end; at += step) {
            fromArray(LANES, data, at).div(divisor).intoArray(data, at);
        }
    }
}
