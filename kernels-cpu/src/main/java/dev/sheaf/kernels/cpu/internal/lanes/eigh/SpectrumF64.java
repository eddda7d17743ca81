package dev.sheaf.kernels.cpu.internal.lanes.eigh;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ScalesF64;
import dev.sheaf.kernels.cpu.internal.lanes.svd.RankingF64;
import dev.sheaf.kernels.ops.Eigh;

/** The eigenvalues of a real tridiagonal matrix, in the order that {@link Eigh} asks for. */
final class SpectrumF64 {
    private final TridiagonalQrF64 iteration;
    private final RankingF64 ranking;

    SpectrumF64(Eigh operation, int order) {
        iteration = new TridiagonalQrF64(order);
        PackF64 values = iteration.values();
        ranking = operation.top() == Eigh.ALL ? RankingF64.ascending(values) : RankingF64.descending(values);
    }

    RankingF64 ranking() {
        return ranking;
    }

    /** As {@link TridiagonalQrF64#diagonalise}, and ranks the values. */
    void find(PackF64 t, PackF64 vt) {
        iteration.diagonalise(t, vt);
        ranking.rank();
    }

    /** Writes each matrix's values to its first output, and then its status. */
    void report(ScalesF64 scale, Result result, int first, int count) {
        for (int lane = 0; lane < count; lane++) {
            int matrix = first + lane;
            if (!Double.isFinite(scale.get(0, lane))) {
                result.fail(matrix, Status.NON_FINITE);
            } else if (!iteration.converged(lane)) {
                result.fail(matrix, Status.NO_CONVERGENCE);
            } else if (!writeValues(lane, scale.get(0, lane), result.get(0), matrix)) {
                result.fail(matrix, Status.OVERFLOW);
            } else {
                result.setStatus(matrix, Status.OK);
            }
        }
    }

    /** Returns whether they are finite. Adding zero turns -0 into 0. */
    private boolean writeValues(int lane, double scale, Batch batch, int matrix) {
        double[] target = batch.doubles();
        int kept = batch.stride();
        int start = matrix * kept;
        for (int i = 0; i < ranking.size(); i++) {
            int place = ranking.place(i, lane);
            if (place < kept) {
                target[start + place] = iteration.values().get(i, 0, lane) * scale + 0;
            }
        }
        return kept == 0 || (Double.isFinite(target[start]) && Double.isFinite(target[start + kept - 1]));
    }
}
