package dev.sheaf.kernels.cpu.internal.lapack.solve;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lapack.cholesky.CheckedCholesky;
import dev.sheaf.kernels.cpu.internal.lapack.lu.PivotedLu;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Complex;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Indices;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Region;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Lapack;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.internal.PivotGrowth;
import dev.sheaf.kernels.ops.Solve;

/** The LU or Cholesky factors of an equilibrated square matrix, and its estimated condition. */
final class SquareFactors {
    private final boolean definite;
    private final boolean estimates;
    private final Matrix a;
    private final Indices pivots;
    private final Matrix norm;
    private final Matrix rcond;
    private final Equilibration equilibration;
    private final PivotedLu lu;
    private final CompletePivoting stableLu;
    private final CheckedCholesky cholesky;
    private final Routine estimate;

    /** Whether the factors are those of {@link #stableLu}. */
    private boolean grew;

    SquareFactors(Solve options, int n, int sides, Arena arena, Lapack lapack) {
        definite = options.assume() == Solve.Assume.POSITIVE_DEFINITE;
        estimates = options.estimateCondition();
        a = arena.matrix(n, n);
        pivots = arena.indices(n);
        norm = arena.reals(1);
        rcond = arena.reals(1);
        equilibration = new Equilibration(a, sides);
        lu = new PivotedLu(a, pivots, lapack);
        stableLu = new CompletePivoting(a, pivots);
        cholesky = new CheckedCholesky(Region.LOWER, a, lapack);
        estimate = definite
                ? lapack.systems().pocon(a, norm, rcond)
                : lapack.systems().gecon(a, norm, rcond);
    }

    /** LU factors, with no right-hand sides. */
    static SquareFactors general(boolean estimates, int n, Arena arena, Lapack lapack) {
        return new SquareFactors(new Solve(Solve.Assume.GENERAL, estimates), n, 0, arena, lapack);
    }

    Matrix packed() {
        return a;
    }

    Indices pivots() {
        return pivots;
    }

    Equilibration equilibration() {
        return equilibration;
    }

    /** Whether the exchanges of this step of LU change the sign of the determinant. */
    boolean flipsSign(int step) {
        return (pivots.get(step) != step + 1) != (grew && stableLu.swapsColumns(step));
    }

    /** Puts the rows of a solution or an inverse that came from these factors in the order of A's columns. */
    void restoreOrder(Matrix x) {
        if (grew) {
            stableLu.restoreOrder(x);
        }
    }

    Status factor(Batch source, int matrix) {
        if (definite
                ? !Double.isFinite(a.load(source, matrix, Region.LOWER))
                : !equilibration.loadBalanced(source, matrix)) {
            return Status.NON_FINITE;
        }
        rcond.clear();
        Status status = definite ? factorDefinite() : factorGeneral(source, matrix);
        if (status != Status.OK || !estimates) {
            return status;
        }
        estimate.run();
        return rcond.get(0, 0).re() >= a.type().eps() ? Status.OK : Status.SINGULAR;
    }

    /** Writes {@code rcond}, which is the one output that a singular matrix keeps. Returns the status. */
    Status report(Status status, Result result, int matrix) {
        if (status == Status.SINGULAR) {
            result.fail(matrix, status);
        }
        if (estimates) {
            rcond.store(result.get("rcond"), matrix);
        }
        return status;
    }

    private Status factorGeneral(Batch source, int matrix) {
        measure();
        Runnable restore = () -> equilibration.loadBalanced(source, matrix);
        boolean regular = lu.factor(restore);
        grew = !(a.largest() <= PivotGrowth.limit(a.rows()));
        if (grew) {
            restore.run();
            regular = stableLu.factor();
        }
        return regular ? Status.OK : Status.SINGULAR;
    }

    private Status factorDefinite() {
        a.makeDiagonalReal();
        equilibration.balanceDiagonal();
        measure();
        return a.isFinite() && cholesky.factor() == 0 ? Status.OK : Status.NOT_POSITIVE_DEFINITE;
    }

    private void measure() {
        double largest = 0;
        for (int col = 0; estimates && col < a.cols(); col++) {
            double sum = 0;
            for (int row = 0; row < a.rows(); row++) {
                boolean mirrored = definite && row < col;
                Complex entry = a.get(mirrored ? col : row, mirrored ? row : col);
                sum += a.type().isComplex() ? Math.sqrt(entry.squaredMagnitude()) : Math.abs(entry.re());
            }
            largest = Math.max(largest, sum);
        }
        norm.set(0, 0, Complex.real(largest));
    }
}
