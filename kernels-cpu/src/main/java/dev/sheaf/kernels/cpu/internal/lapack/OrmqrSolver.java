package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.ops.Ormqr;
import dev.sheaf.kernels.ops.Transpose;
import java.util.List;

/** A product with Q, which stays a set of reflectors: ormqr. */
final class OrmqrSolver implements Solver {
    /** unmqr lacks the plain transpose, but Q^T C is the conjugate of Q^H conj(C). */
    private final boolean conjugates;

    private final Matrix tau;
    private final Matrix c;
    private final Prepared prepared;
    private final Routine applyQ;

    OrmqrSolver(Problem problem, Arena arena, Lapack lapack) {
        Ormqr options = (Ormqr) problem.operation();
        conjugates = options.transpose() == Transpose.T;
        tau = arena.matrix(problem.shapes().get(1).rows(), 1);
        c = arena.matrix(problem.shapes().get(2));
        Matrix reflectors = arena.matrix(problem.shape().rows(), tau.rows());
        prepared = new Prepared(
                problem.type(),
                problem.shape(),
                (source, matrix) -> Double.isFinite(reflectors.load(source, matrix, Region.STRICTLY_LOWER))
                        ? Status.OK
                        : Status.NON_FINITE);
        Transpose op = conjugates ? Transpose.H : options.transpose();
        applyQ = lapack.orthogonal().ormqr(options.side(), op, reflectors, tau, c);
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        double largest = c.load(arguments.get(2), matrix);
        if (!Double.isFinite(largest)
                || !Double.isFinite(tau.load(arguments.get(1), matrix))
                || prepared.update(arguments.get(0), matrix) != Status.OK) {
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
        return c.store(result.get("product"), matrix) ? Status.OK : Status.OVERFLOW;
    }
}
