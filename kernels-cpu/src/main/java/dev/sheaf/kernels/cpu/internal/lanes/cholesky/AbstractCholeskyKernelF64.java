package dev.sheaf.kernels.cpu.internal.lanes.cholesky;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ReferringKernelF64;
import dev.sheaf.kernels.ops.Cholesky;
import java.util.List;
import jdk.incubator.vector.DoubleVector;

/** The steps that the real and the complex {@link Cholesky} kernel share. */
abstract class AbstractCholeskyKernelF64 extends ReferringKernelF64 {
    static final int FACTOR = 0;
    private static final int INFO = 1;

    AbstractCholeskyKernelF64(Problem problem) {
        super(problem);
    }

    /** Overwrites the triangle above the diagonal with that of (A + sign A^T) / 2. */
    static void averageWithTranspose(PackF64 a, double sign) {
        double[] data = a.data();
        DoubleVector half = broadcast(LANES, (double) 1 / 2);
        DoubleVector share = half.mul(sign);
        for (int row = 0; row < a.rows(); row++) {
            for (int at = a.at(row, row + 1), mirror = a.at(row + 1, row), end = a.at(row, a.cols());
                    at != end;
                    at += a.colStep(), mirror += a.rowStep()) {
                half.fma(fromArray(LANES, data, at), share.mul(fromArray(LANES, data, mirror)))
                        .intoArray(data, at);
            }
        }
    }

    /** Writes each matrix's {@code info} and status, once its factor has been unpacked. */
    final void report(CholeskyFactor cholesky, List<Batch> arguments, Result result, int first, int count) {
        int[] infos = result.get(INFO).ints();
        for (int lane = 0; lane < count; lane++) {
            int matrix = first + lane;
            int info = cholesky.info(lane);
            if (cholesky.isHard(lane)) {
                refer(arguments, result, matrix);
            } else if (info == 0) {
                result.setStatus(matrix, Status.OK);
                infos[matrix] = 0;
            } else {
                result.fail(matrix, Status.NOT_POSITIVE_DEFINITE);
                infos[matrix] = info;
            }
        }
    }
}
