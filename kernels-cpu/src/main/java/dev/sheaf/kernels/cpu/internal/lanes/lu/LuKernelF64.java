package dev.sheaf.kernels.cpu.internal.lanes.lu;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.FiniteCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.ops.Lu;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** {@link Lu} on lanes, real or complex. Elimination squares nothing, so the input needs no scaling. */
public final class LuKernelF64 extends PackKernelF64 {
    private static final int LU = 0;
    private static final int PIVOTS = 1;
    private static final int PERMUTATION = 2;
    private static final int INFO = 3;

    /** The matrix, or its real and its imaginary part. */
    private final PackF64[] parts;

    private final int rows;
    private final PackingF64 packing;
    private final int steps;
    private final boolean pivoting;
    private final Elimination elimination;
    private final FiniteCheckF64 finite;

    /** The identity permutation, once for each lane. */
    private final int[] identities;

    /** The pivots of no exchanges, likewise. */
    private final int[] ownRows;

    /** Allocates the scratch space. */
    public LuKernelF64(Lu lu, Problem problem) {
        Shape shape = problem.shape();
        rows = shape.rows();
        steps = shape.min();
        identities = new int[WIDTH * shape.rows()];
        Arrays.setAll(identities, i -> i % shape.rows());
        ownRows = new int[WIDTH * steps];
        Arrays.setAll(ownRows, i -> i % steps + 1);
        pivoting = lu.pivoting();
        if (problem.type().isComplex()) {
            PackC128 a = PackC128.tiled(rows, shape.cols());
            parts = new PackF64[] {a.re(), a.im()};
            elimination = new EliminationC128(a, pivoting);
        } else {
            parts = new PackF64[] {PackF64.tiled(rows, shape.cols())};
            elimination = new EliminationF64(parts[0], pivoting);
        }
        packing = new PackingF64(parts);
        // Elimination carries NaN and infinity down from U and across from L, to the diagonal or else to an edge.
        finite = new FiniteCheckF64(Stream.of(parts)
                .map(part -> rows >= shape.cols() ? part : part.transposed())
                .flatMap(tall -> Stream.of(tall.diagonal(), tall.block(steps, steps - 1, tall.rows() - steps, 1)))
                .toArray(PackF64[]::new));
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
        System.arraycopy(identities, 0, permutations, first * rows, count * rows);
        if (!pivoting) {
            System.arraycopy(ownRows, 0, pivots, first * steps, count * steps);
            return;
        }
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
            for (int row = k + 1; row < rows && isZero(k, k, lane); row++) {
                if (!isZero(row, k, lane)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean isZero(int row, int col, int lane) {
        return parts[0].get(row, col, lane) == 0 && parts[parts.length - 1].get(row, col, lane) == 0;
    }
}
