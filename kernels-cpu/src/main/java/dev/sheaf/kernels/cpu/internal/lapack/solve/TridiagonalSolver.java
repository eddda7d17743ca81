package dev.sheaf.kernels.cpu.internal.lapack.solve;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Lapack;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.cpu.internal.lapack.steps.MatrixSolver;
import dev.sheaf.kernels.cpu.internal.lapack.steps.Scaling;
import dev.sheaf.kernels.ops.TridiagonalSolve;
import java.util.List;

/** A tridiagonal system: gtsv, or the elimination that perturbs its pivots. */
public final class TridiagonalSolver implements MatrixSolver {
    private final boolean perturbs;
    /** Row i holds the three coefficients of equation i. */
    private final Matrix bands;

    private final Matrix dl;
    private final Matrix d;
    private final Matrix du;
    private final Matrix b;
    private final Equilibration equilibration;
    private final Routine gtsv;

    public TridiagonalSolver(Problem problem, Arena arena, Lapack lapack) {
        perturbs = ((TridiagonalSolve) problem.operation()).perturbSingular();
        Shape sides = problem.shapes().get(3);
        int n = sides.rows();
        int outer = Math.max(n - 1, 0);
        bands = arena.matrix(n, 3);
        dl = bands.block(n - outer, 0, outer, 1);
        d = bands.block(0, 1, n, 1);
        du = bands.block(0, 2, outer, 1);
        // gtsv writes a column even if there is none.
        b = arena.matrix(n, Math.max(sides.cols(), 1)).corner(n, sides.cols());
        equilibration = new Equilibration(bands, sides.cols());
        gtsv = lapack.systems().gtsv(dl, d, du, b);
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        Batch below = arguments.get(0);
        double largest = Math.max(
                dl.loadRows(below, matrix, below.shape().rows() - dl.rows()),
                Math.max(d.load(arguments.get(1), matrix), du.load(arguments.get(2), matrix)));
        if (!Double.isFinite(largest) || !Double.isFinite(b.load(arguments.get(3), matrix))) {
            return Status.NON_FINITE;
        }
        if (perturbs) {
            clearCorners();
            // Its rule depends on the absolute size of the pivots, so nothing may be scaled.
            new PerturbedElimination(bands, b).solve();
        } else {
            if (Scaling.isModerate(d.type(), largest) && hasModerateDiagonal()) {
                equilibration.reset();
            } else {
                clearCorners();
                equilibration.moderateRows();
            }
            equilibration.scaleSides(b);
            if (!gtsv.run()) {
                return Status.SINGULAR;
            }
            equilibration.unscaleSolution(b);
        }
        return d.isFinite() && b.store(result.get("x"), matrix) ? Status.OK : Status.OVERFLOW;
    }

    /** The first and the last equation have two terms. */
    private void clearCorners() {
        int n = d.rows();
        bands.clear(0, 0, Math.min(1, n));
        bands.clear(2, du.rows(), n);
    }

    private boolean hasModerateDiagonal() {
        boolean moderate = true;
        for (int row = 0; row < d.rows(); row++) {
            moderate &= Scaling.isModerate(d.type(), d.largestPart(row, 0));
        }
        return moderate;
    }
}
