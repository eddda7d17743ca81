package dev.sheaf.kernels.cpu.internal.lapack.qr;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Region;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Lapack;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.cpu.internal.lapack.steps.MatrixSolver;
import java.util.List;

/** Q from its reflectors, as orgqr. */
public final class HouseholderProductSolver implements MatrixSolver {
    private final Matrix q;
    private final Matrix reflectors;
    private final Matrix tau;
    private final Routine formQ;

    public HouseholderProductSolver(Problem problem, Arena arena, Lapack lapack) {
        q = arena.matrix(problem.shape());
        tau = arena.matrix(problem.shapes().get(1).rows(), 1);
        reflectors = q.corner(q.rows(), tau.rows());
        formQ = new BlockedQr(arena, lapack).formQ(q, tau);
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        if (!Double.isFinite(reflectors.load(arguments.get(0), matrix, Region.STRICTLY_LOWER))
                || !Double.isFinite(tau.load(arguments.get(1), matrix))) {
            return Status.NON_FINITE;
        }
        formQ.run();
        return q.store(result.get("q"), matrix) ? Status.OK : Status.OVERFLOW;
    }
}
