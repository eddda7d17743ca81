package dev.sheaf.kernels.cpu.internal.lanes.cholesky;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ReferringKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.TrianglePackingF64;
import dev.sheaf.kernels.ops.Cholesky;
import java.util.List;
import jdk.incubator.vector.DoubleVector;

/** {@link Cholesky} on lanes. A lower triangle is transposed by the packing, on the way in and on the way out. */
public final class CholeskyKernelF64 extends ReferringKernelF64 {
    private static final int FACTOR = 0;
    private static final int INFO = 1;

    private final boolean symmetrize;
    private final PackF64 a;
    private final CholeskyFactorF64 cholesky;
    private final PackingF64 inputOfBoth;
    private final TrianglePackingF64 input;
    private final TrianglePackingF64 output;

    /** Allocates the scratch space. */
    public CholeskyKernelF64(Cholesky operation, Problem problem) {
        super(problem);
        int order = problem.shape().rows();
        symmetrize = operation.symmetrize();
        a = PackF64.tiled(order, order);
        cholesky = new CholeskyFactorF64(a);
        boolean lower = operation.lower();
        inputOfBoth = new PackingF64(lower ? a.transposed() : a);
        input = new TrianglePackingF64(lower ? a.transposed() : a, lower);
        output = new TrianglePackingF64(lower ? cholesky.u().transposed() : cholesky.u(), lower);
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        if (symmetrize) {
            inputOfBoth.pack(arguments.get(0), first, count);
            for (int row = 0; row < a.rows(); row++) {
                averageWithColumn(row);
            }
        } else {
            input.pack(arguments.get(0), first, count);
        }
        cholesky.factor(count);
        output.unpack(result.get(FACTOR), first, count);
        int[] infos = result.get(INFO).ints();
        for (int lane = 0; lane < count; lane++) {
            int matrix = first + lane;
            int info = cholesky.info(lane);
            if (info == 0) {
                result.setStatus(matrix, Status.OK);
                infos[matrix] = 0;
            } else if (cholesky.isHard(lane)) {
                refer(arguments, result, matrix);
            } else {
                result.fail(matrix, Status.NOT_POSITIVE_DEFINITE);
                infos[matrix] = info;
            }
        }
    }

    private void averageWithColumn(int row) {
        double[] data = a.data();
        DoubleVector half = broadcast(LANES, (double) 1 / 2);
        for (int at = a.at(row, row + 1), mirror = a.at(row + 1, row), end = a.at(row, a.cols());
                at != end;
                at += a.colStep(), mirror += a.rowStep()) {
            half.fma(fromArray(LANES, data, at), half.mul(fromArray(LANES, data, mirror)))
                    .intoArray(data, at);
        }
    }
}
