package dev.sheaf.kernels.cpu.internal.lapack.eig;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Complex;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Eigenvalues;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Lapack;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.cpu.internal.lapack.steps.MatrixSolver;
import dev.sheaf.kernels.cpu.internal.lapack.steps.Scaling;
import dev.sheaf.kernels.ops.Eig;
import dev.sheaf.kernels.ops.Transpose;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/**
 * The general eigenproblem: geev, with the outputs of a real matrix made complex. Its balancing sharpens eigenvalues,
 * but on a graded matrix it can leave vectors that are wrong in every digit. Such a matrix is done again without,
 * and at unit scale, since the vectors of a large Jordan block underflow to zero.
 */
public final class EigSolver implements MatrixSolver {
    /** The largest |A V - V W| that passes, in units of n eps |A|. */
    private static final double RESIDUAL_LIMIT = 10;

    private final Matrix a;
    private final Eigenvalues w;
    private final Matrix images;
    private final List<Vectors> wanted = new ArrayList<>();
    private final List<Routine> methods;

    /** @param multiply puts A, or for left vectors its adjoint, times the vectors in {@code images} */
    private record Vectors(String output, boolean left, Matrix packed, Routine multiply) {}

    public EigSolver(Problem problem, Arena arena, Lapack lapack) {
        Eig options = (Eig) problem.operation();
        int n = problem.shape().rows();
        a = arena.matrix(n, n);
        w = new Eigenvalues(arena, n);
        Matrix vl = arena.matrix(n, options.leftVectors() ? n : 0);
        Matrix vr = arena.matrix(n, options.rightVectors() ? n : 0);
        images = arena.matrix(n, Math.max(vl.cols(), vr.cols()));
        BiFunction<Transpose, Matrix, Routine> multiply =
                (op, v) -> lapack.blas().gemm(Complex.ONE, op, a, Transpose.NONE, v, Complex.ZERO, images);
        if (options.leftVectors()) {
            wanted.add(new Vectors("vl", true, vl, multiply.apply(Transpose.H, vl)));
        }
        if (options.rightVectors()) {
            wanted.add(new Vectors("vr", false, vr, multiply.apply(Transpose.NONE, vr)));
        }
        methods = List.of(
                lapack.spectral().geevx(true, a, w, vl, vr), lapack.spectral().geevx(false, a, w, vl, vr));
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        double largest = a.load(arguments.get(0), matrix);
        if (!Double.isFinite(largest)) {
            return Status.NON_FINITE;
        }
        int shift = Scaling.moderateShift(a.type(), Scaling.exponent(largest));
        for (Routine method : methods) {
            a.scale(shift);
            boolean converged = method.run();
            a.load(arguments.get(0), matrix);
            a.scale(shift);
            if (converged && wanted.stream().allMatch(this::areEigenvectors)) {
                return store(shift, result, matrix) ? Status.OK : Status.OVERFLOW;
            }
            a.load(arguments.get(0), matrix);
            shift = -Scaling.exponent(largest);
        }
        return Status.NO_CONVERGENCE;
    }

    private boolean areEigenvectors(Vectors vectors) {
        int n = a.rows();
        vectors.multiply().run();
        double error = 0;
        double size = 0;
        for (int col = 0; col < n; col++) {
            Complex value = vectors.left() ? w.get(col).conjugate() : w.get(col);
            int side = side(col);
            for (int row = 0; row < n; row++) {
                Complex expected = unpack(vectors.packed(), row, col, side).times(value);
                error += unpack(images, row, col, side).minus(expected).squaredMagnitude();
            }
            size += a.sumOfSquares(col, n);
        }
        return Math.sqrt(error) <= RESIDUAL_LIMIT * n * a.type().eps() * Math.sqrt(size);
    }

    private boolean store(int shift, Result result, int matrix) {
        int n = a.rows();
        boolean finite = true;
        for (int i = 0; i < n; i++) {
            finite &= w.get(i).scaled(-shift).store(result.get("w"), matrix * n + i);
        }
        for (Vectors vectors : wanted) {
            Batch target = result.get(vectors.output());
            for (int col = 0; col < n; col++) {
                for (int row = 0, side = side(col); row < n; row++) {
                    finite &= unpack(vectors.packed(), row, col, side).store(target, (matrix * n + row) * n + col);
                }
            }
        }
        return finite;
    }

    /** Real columns x and y stand for the pair x + iy and x - iy, and the eigenvalue above the axis comes first. */
    private static Complex unpack(Matrix vectors, int row, int col, int side) {
        int first = side < 0 ? col - 1 : col;
        Complex entry = vectors.get(row, first);
        return new Complex(
                entry.re(),
                side == 0 ? entry.im() : side * vectors.get(row, first + 1).re());
    }

    /** The side of the real axis on which an eigenvalue of a real matrix lies, and else 0. */
    private int side(int col) {
        return a.type().isComplex() ? 0 : (int) Math.signum(w.get(col).im());
    }
}
