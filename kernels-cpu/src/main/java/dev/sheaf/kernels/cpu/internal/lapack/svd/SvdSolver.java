package dev.sheaf.kernels.cpu.internal.lapack.svd;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Complex;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Region;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Lapack;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.cpu.internal.lapack.routines.SpectralRoutines;
import dev.sheaf.kernels.cpu.internal.lapack.steps.MatrixSolver;
import dev.sheaf.kernels.cpu.internal.lapack.steps.Scaling;
import dev.sheaf.kernels.cpu.internal.lapack.steps.SignRule;
import dev.sheaf.kernels.ops.Svd;
import dev.sheaf.kernels.ops.Svd.Vectors;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Singular value decomposition: gesdd or gesvd, then the sign rule. A wide matrix is transposed, and its two sets of
 * vectors with it, since BLAS adds up a long column in blocks but a long row in one running sum.
 */
public final class SvdSolver implements MatrixSolver {
    private final Vectors vectors;
    private final boolean wide;
    private final Matrix a;
    private final Matrix u;
    private final Matrix s;
    private final Matrix vh;
    /** The vectors that become the rows of the output vh, and those that become the columns of u. */
    private final SignRule signs;

    private final SignRule partners;
    /** Tried in turn until one converges. */
    private final List<Routine> methods;

    public SvdSolver(Problem problem, Arena arena, Lapack lapack) {
        Svd options = (Svd) problem.operation();
        wide = problem.shape().rows() < problem.shape().cols();
        Shape shape = new Shape(problem.shape().max(), problem.shape().min());
        vectors = options.vectors();
        a = arena.matrix(shape);
        u = arena.matrix(shape.rows(), vectorCount(shape.rows(), shape));
        s = arena.reals(shape.min());
        vh = arena.matrix(vectorCount(shape.cols(), shape), shape.cols());
        signs = wide ? new SignRule(u, false) : new SignRule(vh, true);
        partners = wide ? new SignRule(vh, true) : new SignRule(u, false);
        SpectralRoutines spectral = lapack.spectral();
        BiFunction<Matrix, Matrix, Routine> gesdd = (matrix, left) -> spectral.gesdd(vectors, matrix, left, s, vh);
        BiFunction<Matrix, Matrix, Routine> gesvd = (matrix, left) -> spectral.gesvd(vectors, matrix, left, s, vh);
        SvdByTriangle reduction = new SvdByTriangle(a, u, arena, lapack);
        methods = switch (options.algorithm()) {
            case AUTO -> List.of(reduction.around(gesdd), reduction.around(gesvd));
            case DIVIDE_AND_CONQUER -> List.of(reduction.around(gesdd));
            case QR -> List.of(reduction.around(gesvd));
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
            double largest =
                    wide ? a.loadTransposed(arguments.get(0), matrix, Region.ALL) : a.load(arguments.get(0), matrix);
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
                && (wide
                        ? vh.storeTransposed(result.get("u"), matrix) && u.storeTransposed(result.get("vh"), matrix)
                        : u.store(result.get("u"), matrix) && vh.store(result.get("vh"), matrix));
    }

    /** Turns a row of V^H by the sign rule, and its column of U the opposite way. */
    private void fixSign(int vector) {
        Complex phase = signs.apply(vector);
        if (vector < a.min() && !phase.equals(Complex.ONE)) {
            partners.turn(vector, phase);
        }
    }
}
