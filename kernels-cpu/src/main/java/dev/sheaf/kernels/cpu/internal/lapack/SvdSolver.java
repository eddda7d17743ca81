package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lapack.Lapack.Routine;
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
    /** Tried in turn until one converges. */
    private final List<Routine> methods;

    SvdSolver(Problem problem, Arena arena, Lapack lapack) {
        Svd options = (Svd) problem.operation();
        Shape shape = problem.shape();
        vectors = options.vectors();
        a = arena.matrix(shape.rows(), shape.cols());
        u = arena.matrix(shape.rows(), vectorCount(shape.rows(), shape));
        s = arena.reals(shape.min());
        vh = arena.matrix(vectorCount(shape.cols(), shape), shape.cols());
        methods = switch (options.algorithm()) {
            case AUTO -> List.of(lapack.gesdd(vectors, a, u, s, vh), lapack.gesvd(vectors, a, u, s, vh));
            case DIVIDE_AND_CONQUER -> List.of(lapack.gesdd(vectors, a, u, s, vh));
            case QR -> List.of(lapack.gesvd(vectors, a, u, s, vh));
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

    /** Turns a row of V^H so that its leading entry is real and positive, and its column of U the opposite way. */
    private void fixSign(int vector) {
        int lead = leadingEntry(vector);
        Complex entry = vh.get(vector, lead);
        if (entry.im() == 0 && entry.re() > 0) {
            return;
        }
        double magnitude = Math.sqrt(entry.squaredMagnitude());
        Complex phase = entry.over(magnitude);
        for (int col = 0; col < vh.cols(); col++) {
            vh.set(vector, col, vh.get(vector, col).times(phase.conjugate()));
        }
        vh.set(vector, lead, Complex.real(magnitude));
        for (int row = 0; vector < a.min() && row < u.rows(); row++) {
            u.set(row, vector, u.get(row, vector).times(phase));
        }
    }

    private int leadingEntry(int vector) {
        double largest = 0;
        for (int col = 0; col < vh.cols(); col++) {
            largest = Math.max(largest, vh.get(vector, col).squaredMagnitude());
        }
        int lead = 0;
        while (vh.get(vector, lead).squaredMagnitude() < Svd.SIGN_THRESHOLD * Svd.SIGN_THRESHOLD * largest) {
            lead++;
        }
        return lead;
    }
}
