package dev.sheaf.kernels.cpu.internal.lapack.qr;

import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Complex;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Region;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Blas;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.ops.Transpose;
import java.util.ArrayList;
import java.util.List;

/**
 * A few reflectors as one, which products apply. LAPACK's larft would build T in a call or two for each reflector,
 * which at these sizes costs more than its arithmetic.
 *
 * <pre>H_1 ... H_k = I - V T V^H,  T = (I + D U)^-1 D,  D = diag(tau),  U = V^H V above the diagonal</pre>
 */
final class BlockReflector {
    private final Blas blas;
    private final Matrix vectors;
    private final Matrix overlaps;
    private final Matrix triangle;
    private final Matrix projections;
    private final Matrix weights;

    /** Room for {@code count} reflectors to meet a matrix of at most this shape. */
    BlockReflector(int count, int rows, int cols, Arena arena, Blas blas) {
        this.blas = blas;
        vectors = arena.matrix(rows, count);
        overlaps = arena.matrix(count, count);
        triangle = arena.matrix(count, count);
        projections = arena.matrix(count, cols);
        weights = arena.matrix(count, cols);
    }

    /** C = op(Q) C, as larfb. */
    Routine apply(Transpose op, Matrix reflectors, Matrix tau, Matrix c) {
        int k = tau.rows();
        Matrix v = vectors.corner(c.rows(), k);
        Matrix head = v.corner(k, k);
        Matrix u = overlaps.corner(k, k);
        Matrix t = triangle.corner(k, k);
        Matrix p = projections.corner(k, c.cols());
        Matrix w = weights.corner(k, c.cols());
        return Routine.inTurn(List.of(
                Routine.of(() -> writeOut(reflectors, tau, v, head)),
                blas.gemm(Complex.ONE, Transpose.H, v, Transpose.NONE, v, Complex.ZERO, u),
                Routine.of(() -> weigh(tau, u, t)),
                blas.trsm(Region.STRICTLY_UPPER, u, t),
                project(v, c, p),
                blas.gemm(Complex.ONE, op, t, Transpose.NONE, p, Complex.ZERO, w),
                blas.gemm(Complex.real(-1), Transpose.NONE, v, Transpose.NONE, w, Complex.ONE, c)));
    }

    /** P = V^H C. Long columns are cut into as many slices as each has rows, which keeps both sums short. */
    private Routine project(Matrix v, Matrix c, Matrix p) {
        int length = BlockedQr.isLong(c.rows()) ? (int) Math.sqrt(c.rows()) : c.rows();
        List<Routine> slices = new ArrayList<>();
        for (int first = 0; first < c.rows(); first += length) {
            int height = Math.min(length, c.rows() - first);
            Matrix ofV = v.block(first, 0, height, v.cols());
            Matrix ofC = c.block(first, 0, height, c.cols());
            Complex kept = first == 0 ? Complex.ZERO : Complex.ONE;
            slices.add(blas.gemm(Complex.ONE, Transpose.H, ofV, Transpose.NONE, ofC, kept, p));
        }
        return Routine.inTurn(slices);
    }

    /** Gives the vectors their ones and zeros. That of an identity may hold anything, and must not overflow a product. */
    private static void writeOut(Matrix reflectors, Matrix tau, Matrix v, Matrix head) {
        v.copyRows(reflectors, 0, 0, v.rows());
        head.keep(Region.STRICTLY_LOWER);
        for (int i = 0; i < v.cols(); i++) {
            if (tau.get(i, 0).isZero()) {
                v.clear(i, i, v.rows());
            }
            v.set(i, i, Complex.ONE);
        }
    }

    /** U becomes D U, and T becomes D. */
    private static void weigh(Matrix tau, Matrix u, Matrix t) {
        t.clear();
        for (int row = 0; row < u.rows(); row++) {
            Complex scalar = tau.get(row, 0);
            t.set(row, row, scalar);
            for (int col = row + 1; col < u.cols(); col++) {
                u.set(row, col, u.get(row, col).times(scalar));
            }
        }
    }
}
