package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.ops.Svd;
import dev.sheaf.kernels.ops.Svd.Vectors;
import java.util.List;

/** Singular value decomposition: gesdd or gesvd, then the sign rule. */
final class SvdSolver implements Solver {
    private final Vectors vectors;
    private final Matrix a;
    private final Matrix u;
    private final Matrix s;
    private final Matrix vh;
    private final SignRule signs;
    /** Tried in turn until one converges. */
    private final List<Routine> methods;

    SvdSolver(Problem problem, Arena arena, Lapack lapack) {
        Svd options = (Svd) problem.operation();
        Shape shape = problem.shape();
        vectors = options.vectors();
        a = arena.matrix(shape);
        u = arena.matrix(shape.rows(), vectorCount(shape.rows(), shape));
        s = arena.reals(shape.min());
        vh = arena.matrix(vectorCount(shape.cols(), shape), shape.cols());
        signs = new SignRule(vh, true);
        SpectralRoutines spectral = lapack.spectral();
        methods = switch (options.algorithm()) {
            case AUTO -> List.of(spectral.gesdd(vectors, a, u, s, vh), spectral.gesvd(vectors, a, u, s, vh));
            case DIVIDE_AND_CONQUER -> List.of(spectral.gesdd(vectors, a, u, s, vh));
            case QR -> List.of(spectral.gesvd(vectors, a, u, s, vh));
        };
        if (shape.min() == 0) {
            // LAPACK writes nothing for an empty matrix.
            u.setIdentity();
            vh.setIdentity();
        }
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        for (Routine method : methods) {
            double largest = a.load(arguments.get(0), matrix);
            if (!Double.isFinite(largest)) {
                return Status.NON_FINITE;
            }
            int shift = Scaling.safeShift(a.type(), largest);
            a.scale(shift);
            if (method.run()) {
                s.scale(-shift);
                return store(result, matrix) ? Status.OK : Status.OVERFLOW;
            }
        }
        return Status.NO_CONVERGENCE;
    }

    private int vectorCount(int length, Shape shape) {
        return switch (vectors) {
            case NONE -> 0;
            case THIN -> shape.min();
            case FULL -> length;
        };
    }

    private boolean store(Result result, int matrix) {
        if (vectors == Vectors.NONE) {
            return s.store(result.get("s"), matrix);
        }
        for (int row = 0; row < result.get("vh").shape().rows(); row++) {
            fixSign(row);
        }
        return s.store(result.get("s"), matrix)
                && u.store(result.get("u"), matrix)
                && vh.store(result.get("vh"), matrix);
    }

    /** Turns a row of V^H by the sign rule, and its column of U the opposite way. */
    private void fixSign(int vector) {
        Complex phase = signs.apply(vector);
        if (vector >= a.min() || phase.equals(Complex.ONE)) {
            return;
        }
        for (int row = 0; row < u.rows(); row++) {
            u.set(row, vector, u.get(row, vector).times(phase));
        }
    }
}
