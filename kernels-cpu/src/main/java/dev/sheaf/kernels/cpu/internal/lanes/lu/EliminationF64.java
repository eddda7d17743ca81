package dev.sheaf.kernels.cpu.internal.lanes.lu;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.WholeNumbers;
import java.util.Arrays;
import java.util.stream.IntStream;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;

/**
 * Gaussian elimination in place, a tile of columns at a time. A tile first takes the updates of all earlier steps, in
 * registers, and is then factored. The usual order would store the whole trailing block at every step.
 */
public final class EliminationF64 implements Elimination {
    private final PackF64 a;
    private final boolean pivoting;
    private final int steps;

    /** For each step, the row that became the pivot row, as a floating number so that it shares the data's masks. */
    private final double[] pivotRows;

    private final double[] firstZeros = new double[WIDTH];

    /** The numbers of the rows, and room to exchange them. */
    private final int[] identity;

    private final int[] order;

    /** Prepares to factor what the tiled pack {@code a} will hold. */
    public EliminationF64(PackF64 a, boolean pivoting) {
        this.a = a;
        this.pivoting = pivoting;
        this.steps = Math.min(a.rows(), a.cols());
        this.pivotRows = new double[steps * WIDTH];
        this.identity = IntStream.range(0, steps).toArray();
        this.order = new int[steps];
        for (int k = 0; k < steps; k++) {
            Arrays.fill(pivotRows, k * WIDTH, (k + 1) * WIDTH, k);
        }
    }

    @Override
    public void factor() {
        int eliminations = Math.min(a.rows() - 1, a.cols());
        for (int col = 0; col < a.cols(); col += TILE) {
            if (col > 0) {
                updateTile(col);
            }
            for (int k = col; k < Math.min(col + TILE, eliminations); k++) {
                if (pivoting) {
                    choosePivot(k);
                    RowSwapsF64.swap(a, k, pivotRows);
                }
                eliminate(k);
            }
        }
        findZeroPivots();
    }

    /** Overwrites the tiled pack B with P B, where P A = L U. */
    public void permute(PackF64 b) {
        RowSwapsF64.swapAll(b, Math.min(a.rows() - 1, steps), pivotRows);
    }

    /** Writes P for a square matrix. It clears the whole array, so it is not for views. */
    public void writePermutation(PackF64 p) {
        Arrays.fill(p.data(), 0);
        for (int lane = 0; lane < WIDTH; lane++) {
            System.arraycopy(identity, 0, order, 0, steps);
            for (int k = 0; k < steps; k++) {
                int row = pivotRow(k, lane);
                p.set(k, order[row], lane, 1);
                order[row] = order[k];
            }
        }
    }

    @Override
    public int pivotRow(int k, int lane) {
        return WholeNumbers.toInt(pivotRows[k * WIDTH + lane]);
    }

    @Override
    public int info(int lane) {
        return WholeNumbers.toInt(firstZeros[lane]);
    }

    /**
     * {@code A[i, tile] -= L[i, :p] U[:p, tile]} for each row i from the top, with p = min(i, col). Two rows share each
     * load of U, and an odd last row stands in for its missing partner.
     */
    private void updateTile(int col) {
        double[] data = a.data();
        int step = a.rowStep();
        int top = a.at(0, col);
        for (int row = 0; row < a.rows(); row += 2) {
            int upper = top + row * step;
            int down = row + 1 < a.rows() ? step : 0;
            int lower = upper + down;
            DoubleVector x0 = fromArray(LANES, data, upper);
            DoubleVector x1 = fromArray(LANES, data, upper + WIDTH);
            DoubleVector x2 = fromArray(LANES, data, upper + 2 * WIDTH);
            DoubleVector x3 = fromArray(LANES, data, upper + 3 * WIDTH);
            DoubleVector y0 = fromArray(LANES, data, lower);
            DoubleVector y1 = fromArray(LANES, data, lower + WIDTH);
            DoubleVector y2 = fromArray(LANES, data, lower + 2 * WIDTH);
            DoubleVector y3 = fromArray(LANES, data, lower + 3 * WIDTH);
            int in = upper - col * WIDTH;
            for (int at = top, end = top + Math.min(row, col) * step; at != end; in += WIDTH, at += step) {
                DoubleVector forX = fromArray(LANES, data, in).neg();
                DoubleVector forY = fromArray(LANES, data, in + down).neg();
                DoubleVector u0 = fromArray(LANES, data, at);
                x0 = forX.fma(u0, x0);
                y0 = forY.fma(u0, y0);
                DoubleVector u1 = fromArray(LANES, data, at + WIDTH);
                x1 = forX.fma(u1, x1);
                y1 = forY.fma(u1, y1);
                DoubleVector u2 = fromArray(LANES, data, at + 2 * WIDTH);
                x2 = forX.fma(u2, x2);
                y2 = forY.fma(u2, y2);
                DoubleVector u3 = fromArray(LANES, data, at + 3 * WIDTH);
                x3 = forX.fma(u3, x3);
                y3 = forY.fma(u3, y3);
            }
            // Above the diagonal, the upper row is itself the last row of U that the lower one needs.
            DoubleVector link = fromArray(LANES, data, in + down).mul(row < col && down != 0 ? -1 : 0);
            link.fma(x0, y0).intoArray(data, lower);
            link.fma(x1, y1).intoArray(data, lower + WIDTH);
            link.fma(x2, y2).intoArray(data, lower + 2 * WIDTH);
            link.fma(x3, y3).intoArray(data, lower + 3 * WIDTH);
            x0.intoArray(data, upper);
            x1.intoArray(data, upper + WIDTH);
            x2.intoArray(data, upper + 2 * WIDTH);
            x3.intoArray(data, upper + 3 * WIDTH);
        }
    }

    private void choosePivot(int k) {
        double[] data = a.data();
        int step = a.rowStep();
        int diagonal = a.at(k, k);
        DoubleVector one = broadcast(LANES, 1);
        DoubleVector row = broadcast(LANES, (double) k);
        DoubleVector best = row;
        DoubleVector largest = fromArray(LANES, data, diagonal).abs();
        for (int at = diagonal + step, end = a.at(a.rows(), k); at != end; at += step) {
            row = row.add(one);
            DoubleVector magnitude = fromArray(LANES, data, at).abs();
            VectorMask<Double> larger = magnitude.compare(VectorOperators.GT, largest);
            largest = largest.blend(magnitude, larger);
            best = best.blend(row, larger);
        }
        best.intoArray(pivotRows, k * WIDTH);
    }

    /**
     * Makes column k of L and updates the rest of its tile; columns past the tile get a factor of zero. It divides,
     * because the reciprocal of a subnormal pivot overflows.
     */
    private void eliminate(int k) {
        double[] data = a.data();
        int step = a.rowStep();
        int diagonal = a.at(k, k);
        int rest = TILE - 1 - k % TILE;
        DoubleVector pivot = fromArray(LANES, data, diagonal);
        DoubleVector divisor = pivot.blend(broadcast(LANES, 1), pivot.eq(0));
        DoubleVector u1 = fromArray(LANES, data, diagonal + WIDTH).mul(rest >= 1 ? -1 : 0);
        DoubleVector u2 = fromArray(LANES, data, diagonal + 2 * WIDTH).mul(rest >= 2 ? -1 : 0);
        DoubleVector u3 = fromArray(LANES, data, diagonal + 3 * WIDTH).mul(rest >= 3 ? -1 : 0);
        for (int at = diagonal + step, end = a.at(a.rows(), k); at != end; at += step) {
            DoubleVector l = fromArray(LANES, data, at).div(divisor);
            DoubleVector x1 = l.fma(u1, fromArray(LANES, data, at + WIDTH));
            DoubleVector x2 = l.fma(u2, fromArray(LANES, data, at + 2 * WIDTH));
            DoubleVector x3 = l.fma(u3, fromArray(LANES, data, at + 3 * WIDTH));
            l.intoArray(data, at);
            x1.intoArray(data, at + WIDTH);
            x2.intoArray(data, at + 2 * WIDTH);
            x3.intoArray(data, at + 3 * WIDTH);
        }
    }

    private void findZeroPivots() {
        DoubleVector step = broadcast(LANES, (double) steps);
        DoubleVector first = zero(LANES);
        for (int at = a.at(steps - 1, steps - 1), up = a.rowStep() + WIDTH; at >= a.origin(); at -= up) {
            first = first.blend(step, fromArray(LANES, a.data(), at).eq(0));
            step = step.sub(1);
        }
        first.intoArray(firstZeros, 0);
    }
}
