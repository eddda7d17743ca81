package dev.sheaf.kernels.cpu.internal.lapack.lstsq;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Complex;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Lapack;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.cpu.internal.lapack.steps.MatrixSolver;
import dev.sheaf.kernels.cpu.internal.lapack.steps.ReusedFactors;
import dev.sheaf.kernels.cpu.internal.lapack.steps.Scaling;
import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.Transpose;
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
public final class LstsqSolver implements MatrixSolver {
    private final Lstsq options;
    private final Shape shape;
    private final boolean wide;
    private final Matrix a;
    private final Matrix b;
    private final Matrix r;
    /** B on the way in and X on the way out. */
    private final Matrix sides;

    private final LstsqScaling scaling;
    private final FullRankTest fullRank;
    private final TruncatedSvd svd;
    private final Routine factor;
    private final Routine applyQ;
    private final Routine invertTriangle;
    private final Routine subtractFit;
    private final ReusedFactors reused;

    /** Of the largest entry of the last A. */
    private int exponent;

    /** Whether the last T is deficient, and so needs its singular vectors. */
    private boolean truncates;

    public LstsqSolver(Problem problem, Arena arena, Lapack lapack) {
        options = (Lstsq) problem.operation();
        shape = problem.shape();
        wide = shape.rows() < shape.cols();
        int k = shape.min();
        int columns = problem.shapes().get(1).cols();
        a = arena.matrix(shape);
        b = arena.matrix(shape.rows(), columns);
        sides = arena.matrix(shape.max(), columns);
        Matrix factors = arena.matrix(shape.max(), k);
        ThinQr thinQr = ThinQr.of(factors, wide ? Transpose.NONE : Transpose.H, sides, arena, lapack);
        r = thinQr.r();
        Matrix top = sides.corner(k, columns);
        Matrix x = sides.corner(shape.cols(), columns);
        Transpose triangle = wide ? Transpose.H : Transpose.NONE;

        scaling = new LstsqScaling(a, b, factors, sides, !options.computesRank());
        fullRank = new FullRankTest(r, Lstsq.deficiencyThreshold(problem.type(), shape), arena, lapack);
        svd = new TruncatedSvd(triangle, r, top, options.cutoff(problem.type(), shape), arena, lapack);
        factor = thinQr.factor();
        applyQ = thinQr.applyQ();
        invertTriangle = lapack.systems().trtrs(triangle, r, top);
        subtractFit = columns == 1
                ? lapack.blas().gemv(Complex.real(-1), Transpose.NONE, a, x, b)
                : lapack.blas().gemm(Complex.real(-1), Transpose.NONE, a, Transpose.NONE, x, Complex.ONE, b);
        reused = new ReusedFactors(this::decompose);
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        if (!Double.isFinite(b.load(arguments.get(1), matrix))) {
            return Status.NON_FINITE;
        }
        Status status = reused.update(arguments.get(0), matrix);
        if (status != Status.OK) {
            return status;
        }
        scaling.scaleSides();
        if (!wide) {
            applyQ.run();
        }
        if (truncates) {
            svd.applyPseudoinverse();
        } else {
            invertTriangle.run();
        }
        if (wide) {
            applyQ.run();
        }
        scaling.unscaleSolution();
        return store(result, matrix) ? Status.OK : Status.OVERFLOW;
    }

    /** All the work that does not depend on B. */
    private Status decompose(Batch source, int matrix) {
        double largest = a.load(source, matrix);
        if (!Double.isFinite(largest)) {
            return Status.NON_FINITE;
        }
        exponent = Scaling.exponent(largest);
        scaling.scaleFactors(source, matrix, largest);
        factor.run();
        if (!options.computesRank()) {
            return fullRank.passes() ? Status.OK : Status.RANK_DEFICIENT;
        }
        // Substitution needs no singular vectors, and is the more accurate when the columns differ in scale.
        truncates = !svd.findValues() || svd.rank() < shape.min() || r.hasZeroOnDiagonal();
        return !truncates || svd.findVectors() ? Status.OK : Status.NO_CONVERGENCE;
    }

    private boolean store(Result result, int matrix) {
        if (!sides.store(result.get("solution"), matrix)) {
            return false;
        }
        if (options.computesResiduals(shape)) {
            storeResiduals(result.get("residuals"), matrix);
        }
        if (options.computesRank()) {
            result.get("rank").ints()[matrix] = svd.rank();
        }
        Batch values = result.get("singular_values");
        boolean finite = true;
        for (int i = 0; i < values.stride(); i++) {
            finite &= svd.values().get(i, 0).scaled(exponent).store(values, matrix * values.stride() + i);
        }
        return finite;
    }

    private void storeResiduals(Batch residuals, int matrix) {
        subtractFit.run();
        for (int col = 0; col < b.cols(); col++) {
            double sum = b.sumOfSquares(col, b.rows());
            // With A, B and X finite, only terms that overflowed can have made a NaN.
            double residual = Double.isNaN(sum) ? Double.POSITIVE_INFINITY : sum;
            Complex.real(residual).store(residuals, matrix * b.cols() + col);
        }
    }
}
