package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.ops.Schur;
import java.util.List;

/** The Schur form: gees, then trsen to sort it, which spares a call from native code back into Java. */
final class SchurSolver implements Solver {
    private final Schur options;
    private final Matrix t;
    private final Matrix z;
    private final Eigenvalues w;
    private final Indices selected;
    private final Routine decompose;
    private final Routine reorder;

    SchurSolver(Problem problem, Arena arena, Lapack lapack) {
        options = (Schur) problem.operation();
        int n = problem.shape().rows();
        t = arena.matrix(n, n);
        z = arena.matrix(n, options.vectors() ? n : 0);
        w = new Eigenvalues(arena, n);
        selected = arena.indices(n);
        decompose = lapack.spectral().gees(t, w, z);
        reorder = lapack.spectral().trsen(selected, t, w, z);
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        double largest = t.load(arguments.get(0), matrix);
        if (!Double.isFinite(largest)) {
            return Status.NON_FINITE;
        }
        int shift = Scaling.moderateShift(t.type(), Scaling.exponent(largest));
        t.scale(shift);
        if (!decompose.run() || !sort(shift)) {
            return Status.NO_CONVERGENCE;
        }
        t.scale(-shift);
        boolean finite = t.store(result.get("t"), matrix) && (!options.vectors() || z.store(result.get("z"), matrix));
        return finite ? Status.OK : Status.OVERFLOW;
    }

    private boolean sort(int shift) {
        if (options.sort() == Schur.Sort.NONE) {
            return true;
        }
        for (int i = 0; i < t.rows(); i++) {
            Complex value = w.get(i).scaled(-shift);
            selected.set(i, options.sort().selects(value.re(), value.im()) ? 1 : 0);
        }
        return reorder.run();
    }
}
