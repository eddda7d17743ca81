package dev.sheaf.kernels.cpu.internal.lanes.lu;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.FiniteCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.ops.Lu;
import java.util.Arrays;
import java.util.List;

/** {@link Lu} on lanes. Elimination squares nothing, so the input needs no scaling. */
public final class LuKernelF64 extends PackKernelF64 {
    private static final int LU = 0;
    private static final int PIVOTS = 1;
    private static final int PERMUTATION = 2;
    private static final int INFO = 3;

    private final PackF64 a;
    private final PackingF64 packing;
    private final int steps;
    private final boolean pivoting;
    private final EliminationF64 elimination;
    private final FiniteCheckF64 finite;

    /** The identity permutation, once for each lane. */
    private final int[] identities;

    /** Allocates the scratch space. */
    public LuKernelF64(Lu lu, Problem problem) {
        Shape shape = problem.shape();
        a = PackF64.tiled(shape.rows(), shape.cols());
        packing = new PackingF64(a);
        steps = shape.min();
        identities = new int[WIDTH * shape.rows()];
        Arrays.setAll(identities, i -> i % shape.rows());
        pivoting = lu.pivoting();
        elimination = new EliminationF64(a, pivoting);
        // Elimination carries NaN and infinity down from U and across from L, to the diagonal or else to an edge.
        finite = new FiniteCheckF64(
                a.diagonal(),
                shape.rows() >= shape.cols()
                        ? a.block(steps, steps - 1, shape.rows() - steps, 1)
                        : a.transposed().block(steps, steps - 1, shape.cols() - steps, 1));
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        packing.pack(arguments.get(0), first, count);
        elimination.factor();
        finite.scan();
        packing.unpack(result.get(LU), first, count);
        writePivots(result.get(PIVOTS).ints(), result.get(PERMUTATION).ints(), first, count);
        int[] infos = result.get(INFO).ints();
        for (int lane = 0; lane < count; lane++) {
            int matrix = first + lane;
            int info = elimination.info(lane);
            infos[matrix] = info;
            if (info == 0 && finite.passed(lane)) {
                result.setStatus(matrix, Status.OK);
            } else {
                reportTrouble(lane, arguments, result, matrix);
            }
        }
    }

    private void writePivots(int[] pivots, int[] permutations, int first, int count) {
        int rows = a.rows();
        System.arraycopy(identities, 0, permutations, first * rows, count * rows);
        for (int k = 0; k < steps; k++) {
            int out = first * steps + k;
            for (int lane = 0, start = first * rows, end = start + count * rows; start != end; lane++, start += rows) {
                int row = elimination.pivotRow(k, lane);
                int displaced = permutations[start + k];
                permutations[start + k] = permutations[start + row];
                permutations[start + row] = displaced;
                pivots[out] = row + 1;
                out += steps;
            }
        }
    }

    private void reportTrouble(int lane, List<Batch> arguments, Result result, int matrix) {
        Status status = finite.passed(lane) ? Status.SINGULAR : causeOfNonFinite(arguments, matrix);
        if (status != Status.NON_FINITE && !pivoting && hasZeroPivotAboveNonZero(lane)) {
            Batch lu = result.get(LU);
            Arrays.fill(lu.doubles(), matrix * lu.stride(), (matrix + 1) * lu.stride(), Double.NaN);
            result.setStatus(matrix, Status.SINGULAR);
        } else if (status == Status.SINGULAR) {
            result.setStatus(matrix, status);
        } else {
            result.fail(matrix, status);
        }
    }

    private boolean hasZeroPivotAboveNonZero(int lane) {
        for (int k = 0; k < steps; k++) {
            for (int row = k + 1; row < a.rows() && a.get(k, k, lane) == 0; row++) {
                if (a.get(row, k, lane) != 0) {
                    return true;
                }
            }
        }
        return false;
    }
}
