package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lapack.Lapack.Routine;
import dev.sheaf.kernels.cpu.internal.lapack.Lapack.Transpose;
import dev.sheaf.kernels.ops.Lstsq;
import java.util.List;

/**
 * Least squares under every driver. QR leaves a square triangle T, which is then inverted, or pseudo-inverted if its
 * singular values show it to be deficient:
 *
 * <pre>
 * tall:  A   = Q R,  T = R,    X = T^+ Q^H B
 * wide:  A^H = Q R,  T = R^H,  X = Q T^+ B
 * </pre>
 *
 * LAPACK's own drivers will not do: gels notices only an exact zero on the diagonal, and gelsy can miss the rank.
 */
final class LstsqSolver implements Solver {
    private final Lstsq options;
    private final Shape shape;
    private final boolean wide;
    private final Matrix a;
    private final Matrix b;
    /** B on the way in and X on the way out. */
    private final Matrix sides;

    private final LstsqScaling scaling;
    private final FullRankTest fullRank;
    private final TruncatedSvd svd;
    private final Routine factor;
    private final Routine applyQ;
    private final Routine invertTriangle;
    private final Routine subtractFit;

    LstsqSolver(Problem problem, Arena arena, Lapack lapack) {
        options = (Lstsq) problem.operation();
        shape = problem.shape();
        wide = shape.rows() < shape.cols();
        int k = shape.min();
        int columns = problem.shapes().get(1).cols();
        a = arena.matrix(shape.rows(), shape.cols());
        b = arena.matrix(shape.rows(), columns);
        sides = arena.matrix(shape.max(), columns);
        Matrix factors = arena.matrix(shape.max(), k);
        Matrix tau = arena.matrix(k, 1);
        Matrix r = factors.corner(k, k);
        Matrix top = sides.corner(k, columns);
        Transpose triangle = wide ? Transpose.ADJOINT : Transpose.NONE;

        scaling = new LstsqScaling(a, b, factors, sides, !options.computesRank());
        fullRank = new FullRankTest(r, Lstsq.deficiencyThreshold(problem.type(), shape), arena, lapack);
        svd = new TruncatedSvd(triangle, r, top, options.cutoff(problem.type(), shape), arena, lapack);
        factor = lapack.geqrf(factors, tau);
        applyQ = lapack.ormqr(wide ? Transpose.NONE : Transpose.ADJOINT, factors, tau, sides);
        invertTriangle = lapack.trtrs(triangle, r, top);
        subtractFit =
                lapack.gemm(Complex.real(-1), Transpose.NONE, a, sides.corner(shape.cols(), columns), Complex.ONE, b);
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        double largest = a.load(arguments.get(0), matrix);
        if (!Double.isFinite(largest) || !Double.isFinite(b.load(arguments.get(1), matrix))) {
            return Status.NON_FINITE;
        }
        scaling.scaleProblem(largest);
        factor.run();
        if (!wide) {
            applyQ.run();
        }
        Status status = options.computesRank() ? solveAnyRank() : solveFullRank();
        if (status != Status.OK) {
            return status;
        }
        if (wide) {
            applyQ.run();
        }
        scaling.unscaleSolution();
        return store(result, matrix, largest) ? Status.OK : Status.OVERFLOW;
    }

    private Status solveFullRank() {
        return fullRank.passes() && invertTriangle.run() ? Status.OK : Status.RANK_DEFICIENT;
    }

    /** Substitution needs no singular vectors, and is the more accurate when the columns differ in scale. */
    private Status solveAnyRank() {
        boolean substituted = svd.findValues() && svd.rank() == shape.min() && invertTriangle.run();
        return substituted || svd.applyPseudoinverse() ? Status.OK : Status.NO_CONVERGENCE;
    }

    private boolean store(Result result, int matrix, double largest) {
        if (!sides.store(result.get("solution"), matrix)) {
            return false;
        }
        if (options.computesResiduals(shape)) {
            storeResiduals(result.get("residuals"), matrix);
        }
        if (options.computesRank()) {
            result.get("rank").ints()[matrix] = svd.rank();
        }
        if (!options.computesSingularValues()) {
            return true;
        }
        svd.values().scale(Scaling.exponent(largest));
        return svd.values().store(result.get("singular_values"), matrix);
    }

    private void storeResiduals(Batch residuals, int matrix) {
        subtractFit.run();
        for (int col = 0; col < b.cols(); col++) {
            double sum = b.sumOfSquares(col, b.rows());
            // With A, B and X finite, only terms that overflowed can have made a NaN.
            double residual = Double.isNaN(sum) ? Double.POSITIVE_INFINITY : sum;
            if (residuals.type().isSingle()) {
                residuals.floats()[matrix * b.cols() + col] = (float) residual;
            } else {
                residuals.doubles()[matrix * b.cols() + col] = residual;
            }
        }
    }
}
