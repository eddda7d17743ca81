package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.ops.Side;
import dev.sheaf.kernels.ops.Transpose;
import dev.sheaf.kernels.ops.TriangularSolve;
import java.util.List;

/**
 * A triangular system: trsm. The copies in and out turn each form into T Y = C, since X op(A) = B is op(A)^T X^T = B^T.
 */
final class TriangularSolver implements Solver {
    private final boolean right;
    private final boolean transposed;
    private final boolean conjugated;
    private final Region triangle;
    private final Matrix t;
    private final Matrix c;
    private final Equilibration equilibration;
    private final Prepared prepared;
    private final Routine substitute;

    TriangularSolver(Problem problem, Arena arena, Lapack lapack) {
        TriangularSolve options = (TriangularSolve) problem.operation();
        right = options.side() == Side.RIGHT;
        transposed = right == (options.transpose() == Transpose.NONE);
        conjugated = options.transpose() == Transpose.H;
        boolean lower = options.lower() != transposed;
        triangle = options.unitDiagonal() ? Region.strictTriangle(lower) : Region.triangle(lower);
        Shape b = problem.shapes().get(1);
        t = arena.matrix(problem.shape());
        c = arena.matrix(right ? Transpose.T.apply(b) : b);
        equilibration = new Equilibration(t, c.cols());
        prepared = new Prepared(problem.type(), problem.shape(), this::loadTriangle);
        substitute = lapack.blas().trsm(triangle, t, c);
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        Batch b = arguments.get(1);
        if (!Double.isFinite(right ? c.loadTransposed(b, matrix, Region.ALL) : c.load(b, matrix))) {
            return Status.NON_FINITE;
        }
        Status status = prepared.update(arguments.get(0), matrix);
        if (status != Status.OK) {
            return status;
        }
        equilibration.scaleSides(c);
        substitute.run();
        equilibration.unscaleSolution(c);
        if (right) {
            c.copyTransposedTo(result.get("x"), matrix);
        }
        return (right ? c.isFinite() : c.store(result.get("x"), matrix)) ? Status.OK : Status.OVERFLOW;
    }

    private Status loadTriangle(Batch a, int matrix) {
        if (!Double.isFinite(transposed ? t.loadTransposed(a, matrix, triangle) : t.load(a, matrix, triangle))) {
            return Status.NON_FINITE;
        }
        if (triangle.hasDiagonal() && t.hasZeroOnDiagonal()) {
            return Status.SINGULAR;
        }
        if (conjugated) {
            t.conjugate();
        }
        equilibration.moderateDiagonal();
        return Status.OK;
    }
}
