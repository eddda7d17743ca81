package dev.sheaf.kernels.cpu.internal.lapack.lstsq;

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
import dev.sheaf.kernels.cpu.internal.lapack.steps.MatrixSolver;
import dev.sheaf.kernels.cpu.internal.lapack.steps.Scaling;
import dev.sheaf.kernels.cpu.internal.lapack.svd.SvdByTriangle;
import dev.sheaf.kernels.cpu.internal.lapack.svd.SvdSolver;
import dev.sheaf.kernels.ops.Pinv;
import dev.sheaf.kernels.ops.Svd.Vectors;
import dev.sheaf.kernels.ops.Transpose;
import java.util.List;

/** The pseudo-inverse V diag(s)^+ U^H, from gesdd or, should that not converge, gesvd. A wide matrix is transposed, as in {@link SvdSolver}. */
public final class PinvSolver implements MatrixSolver {
    private final double cutoff;
    private final boolean wide;
    private final Matrix a;
    private final Matrix u;
    private final Matrix s;
    private final Matrix inverse;
    private final List<Routine> methods;
    private final Routine combine;

    public PinvSolver(Problem problem, Arena arena, Lapack lapack) {
        wide = problem.shape().rows() < problem.shape().cols();
        Shape shape = new Shape(problem.shape().max(), problem.shape().min());
        cutoff = ((Pinv) problem.operation()).cutoff(problem.type(), shape);
        a = arena.matrix(shape);
        u = arena.matrix(shape.rows(), shape.min());
        s = arena.reals(shape.min());
        inverse = arena.matrix(shape.cols(), shape.rows());
        Matrix vh = arena.matrix(shape.min(), shape.cols());
        SvdByTriangle reduction = new SvdByTriangle(a, u, arena, lapack);
        methods = List.of(
                reduction.around((matrix, left) -> lapack.spectral().gesdd(Vectors.THIN, matrix, left, s, vh)),
                reduction.around((matrix, left) -> lapack.spectral().gesvd(Vectors.THIN, matrix, left, s, vh)));
        combine = lapack.blas().gemm(Complex.ONE, Transpose.H, vh, Transpose.H, u, Complex.ZERO, inverse);
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        for (Routine method : methods) {
            double largest =
                    wide ? a.loadTransposed(arguments.get(0), matrix, Region.ALL) : a.load(arguments.get(0), matrix);
            if (!Double.isFinite(largest)) {
                return Status.NON_FINITE;
            }
            int shift = Scaling.moderateShift(a.type(), Scaling.exponent(largest));
            a.scale(shift);
            if (method.run()) {
                result.get("rank").ints()[matrix] = invert();
                inverse.scale(shift);
                Batch target = result.get("inverse");
                boolean finite = wide ? inverse.storeTransposed(target, matrix) : inverse.store(target, matrix);
                return finite ? Status.OK : Status.OVERFLOW;
            }
        }
        return Status.NO_CONVERGENCE;
    }

    /** Returns the rank. */
    private int invert() {
        int rank = TruncatedSvd.rank(s, cutoff);
        for (int col = 0; col < u.cols(); col++) {
            double value = s.get(col, 0).re();
            for (int row = 0; row < u.rows(); row++) {
                u.set(row, col, col < rank ? u.get(row, col).over(value) : Complex.ZERO);
            }
        }
        combine.run();
        return rank;
    }
}
