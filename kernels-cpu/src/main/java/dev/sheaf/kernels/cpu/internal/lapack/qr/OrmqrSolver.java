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
import dev.sheaf.kernels.cpu.internal.lapack.steps.ReusedFactors;
import dev.sheaf.kernels.cpu.internal.lapack.steps.Scaling;
import dev.sheaf.kernels.ops.Ormqr;
import dev.sheaf.kernels.ops.Side;
import dev.sheaf.kernels.ops.Transpose;
import java.util.List;

/**
 * A product with Q, which stays a set of reflectors, as ormqr. It always acts from the left, since C op(Q) is the transpose
 * of op(Q)^T C^T. From the right, BLAS would add up each long row in one running sum.
 */
public final class OrmqrSolver implements MatrixSolver {
    private final boolean right;

    /** unmqr lacks the plain transpose, but Q^T C is the conjugate of Q^H conj(C). */
    private final boolean conjugates;

    private final Matrix tau;
    private final Matrix c;
    private final ReusedFactors reused;
    private final Routine applyQ;

    public OrmqrSolver(Problem problem, Arena arena, Lapack lapack) {
        Ormqr options = (Ormqr) problem.operation();
        right = options.side() == Side.RIGHT;
        conjugates = right != (options.transpose() == Transpose.T);
        tau = arena.matrix(problem.shapes().get(1).rows(), 1);
        c = arena.matrix(
                (right ? Transpose.T : Transpose.NONE).apply(problem.shapes().get(2)));
        Matrix reflectors = arena.matrix(problem.shape().rows(), tau.rows());
        reused = new ReusedFactors(
                (source, matrix) -> Double.isFinite(reflectors.load(source, matrix, Region.STRICTLY_LOWER))
                        ? Status.OK
                        : Status.NON_FINITE);
        Transpose op = right == (options.transpose() == Transpose.NONE) ? Transpose.H : Transpose.NONE;
        applyQ = new BlockedQr(arena, lapack).apply(op, reflectors, tau, c);
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        double largest =
                right ? c.loadTransposed(arguments.get(2), matrix, Region.ALL) : c.load(arguments.get(2), matrix);
        if (!Double.isFinite(largest)
                || !Double.isFinite(tau.load(arguments.get(1), matrix))
                || reused.update(arguments.get(0), matrix) != Status.OK) {
            return Status.NON_FINITE;
        }
        int shift = Scaling.safeShift(c.type(), largest);
        c.scale(shift);
        if (conjugates) {
            c.conjugate();
            applyQ.run();
            c.conjugate();
        } else {
            applyQ.run();
        }
        c.scale(-shift);
        Batch product = result.get("product");
        return (right ? c.storeTransposed(product, matrix) : c.store(product, matrix)) ? Status.OK : Status.OVERFLOW;
    }
}
