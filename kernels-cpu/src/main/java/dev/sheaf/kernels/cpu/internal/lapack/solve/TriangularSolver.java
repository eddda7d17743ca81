package dev.sheaf.kernels.cpu.internal.lapack.solve;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Region;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Lapack;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.cpu.internal.lapack.steps.MatrixSolver;
import dev.sheaf.kernels.cpu.internal.lapack.steps.ReusedFactors;
import dev.sheaf.kernels.cpu.internal.lapack.steps.Scaling;
import dev.sheaf.kernels.ops.Side;
import dev.sheaf.kernels.ops.Transpose;
import dev.sheaf.kernels.ops.TriangularSolve;
import java.util.List;

/**
 * A triangular system: trsm. The copies in and out turn each form into T Y = C, since X op(A) = B is op(A)^T X^T = B^T, and
 * conj(T) Y = C is T conj(Y) = conj(C).
 *
 * <p>For one column, a look at each entry of A would cost more than the solve. So an A with a moderate diagonal is only
 * copied, and its solution vouches for it: a NaN or an infinity shows there, unless the unknown that it meets is zero.
 */
public final class TriangularSolver implements MatrixSolver {
    private final boolean right;
    private final boolean transposed;
    private final boolean conjugated;
    private final Region triangle;

    /** Where a plain copy of A, which is its transpose, has the triangle. */
    private final Region copiedTriangle;

    private final Matrix t;
    private final Matrix c;
    private final Equilibration equilibration;
    private final ReusedFactors reused;
    private final Routine substitute;
    private final Routine substituteInCopy;

    /** Whether {@link #t} is a plain copy, and whether it is known to be finite. */
    private boolean copied;

    private boolean screened;

    public TriangularSolver(Problem problem, Arena arena, Lapack lapack) {
        TriangularSolve options = (TriangularSolve) problem.operation();
        right = options.side() == Side.RIGHT;
        transposed = right == (options.transpose() == Transpose.NONE);
        conjugated = options.transpose() == Transpose.H;
        boolean lower = options.lower() != transposed;
        triangle = options.unitDiagonal() ? Region.strictTriangle(lower) : Region.triangle(lower);
        copiedTriangle = transposed ? triangle : triangle.transposed();
        Shape b = problem.shapes().get(1);
        t = arena.matrix(problem.shape());
        c = arena.matrix(right ? Transpose.T.apply(b) : b);
        equilibration = new Equilibration(t, c.cols());
        reused = new ReusedFactors(this::loadTriangle);
        substitute = lapack.blas().trsm(triangle, t, c);
        substituteInCopy = lapack.blas().trsm(transposed ? Transpose.NONE : Transpose.T, copiedTriangle, t, c);
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        Batch b = arguments.get(1);
        if (!Double.isFinite(right ? c.loadTransposed(b, matrix, Region.ALL) : c.load(b, matrix))) {
            return Status.NON_FINITE;
        }
        Status status = reused.update(arguments.get(0), matrix);
        if (status != Status.OK) {
            return status;
        }
        equilibration.scaleSides(c);
        conjugateSides();
        (copied ? substituteInCopy : substitute).run();
        conjugateSides();
        if (!screened && !solutionVouches()) {
            screened = Double.isFinite(t.loadTransposed(arguments.get(0), matrix, copiedTriangle));
            if (!screened) {
                return Status.NON_FINITE;
            }
        }
        equilibration.unscaleSolution(c);
        Batch x = result.get("x");
        return (right ? c.storeTransposed(x, matrix) : c.store(x, matrix)) ? Status.OK : Status.OVERFLOW;
    }

    private Status loadTriangle(Batch a, int matrix) {
        t.copyTransposedFrom(a, matrix, copiedTriangle);
        copied = !triangle.hasDiagonal() || hasModerateDiagonal();
        screened = !copied;
        if (copied) {
            equilibration.reset();
            return Status.OK;
        }
        if (!Double.isFinite(transposed ? t.loadTransposed(a, matrix, triangle) : t.load(a, matrix, triangle))) {
            return Status.NON_FINITE;
        }
        if (t.hasZeroOnDiagonal()) {
            return Status.SINGULAR;
        }
        equilibration.moderateDiagonal();
        return Status.OK;
    }

    private boolean hasModerateDiagonal() {
        boolean moderate = true;
        for (int i = 0; i < t.rows(); i++) {
            moderate &= Scaling.isModerate(t.type(), t.largestPart(i, i));
        }
        return moderate;
    }

    /** Whether the first column of unknowns is finite and has no zero. */
    private boolean solutionVouches() {
        boolean vouches = c.cols() > 0;
        for (int row = 0; vouches && row < c.rows(); row++) {
            double size = c.largestPart(row, 0);
            vouches = size > 0 && size < Double.POSITIVE_INFINITY;
        }
        return vouches;
    }

    private void conjugateSides() {
        if (conjugated) {
            c.conjugate();
        }
    }
}
