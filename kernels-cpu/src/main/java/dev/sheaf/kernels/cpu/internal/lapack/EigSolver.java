package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.ops.Eig;
import java.util.List;

/** The general eigenproblem: geev, with the outputs of a real matrix made complex. */
final class EigSolver implements Solver {
    private final Eig options;
    private final Matrix a;
    private final Eigenvalues w;
    private final Matrix vl;
    private final Matrix vr;
    private final Routine decompose;

    EigSolver(Problem problem, Arena arena, Lapack lapack) {
        options = (Eig) problem.operation();
        int n = problem.shape().rows();
        a = arena.matrix(n, n);
        w = new Eigenvalues(arena, n);
        vl = arena.matrix(n, options.leftVectors() ? n : 0);
        vr = arena.matrix(n, options.rightVectors() ? n : 0);
        decompose = lapack.spectral().geev(a, w, vl, vr);
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        double largest = a.load(arguments.get(0), matrix);
        if (!Double.isFinite(largest)) {
            return Status.NON_FINITE;
        }
        int shift = Scaling.moderateShift(a.type(), Scaling.exponent(largest));
        a.scale(shift);
        if (!decompose.run()) {
            return Status.NO_CONVERGENCE;
        }
        boolean finite = true;
        for (int i = 0; i < a.rows(); i++) {
            finite &= w.get(i).scaled(-shift).store(result.get("w"), matrix * a.rows() + i);
        }
        finite &= !options.leftVectors() || storeVectors(vl, result.get("vl"), matrix);
        finite &= !options.rightVectors() || storeVectors(vr, result.get("vr"), matrix);
        return finite ? Status.OK : Status.OVERFLOW;
    }

    private boolean storeVectors(Matrix vectors, Batch target, int matrix) {
        if (a.type().isComplex()) {
            return vectors.store(target, matrix);
        }
        int n = a.rows();
        boolean finite = true;
        for (int col = 0; col < n; col++) {
            // Columns x and y stand for the pair x + iy and x - iy, and the eigenvalue above the axis comes first.
            int side = (int) Math.signum(w.get(col).im());
            int first = side < 0 ? col - 1 : col;
            for (int row = 0; row < n; row++) {
                double imaginary =
                        side == 0 ? 0 : side * vectors.get(row, first + 1).re();
                Complex entry = new Complex(vectors.get(row, first).re(), imaginary);
                finite &= entry.store(target, (matrix * n + row) * n + col);
            }
        }
        return finite;
    }
}
