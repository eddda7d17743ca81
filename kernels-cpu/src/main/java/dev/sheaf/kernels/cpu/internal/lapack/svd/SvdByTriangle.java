package dev.sheaf.kernels.cpu.internal.lapack.svd;

import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Region;
import dev.sheaf.kernels.cpu.internal.lapack.qr.BlockedQr;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Lapack;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.ops.Transpose;
import java.util.function.BiFunction;

/**
 * Keeps columns that are too long for BLAS's sums away from LAPACK's SVD, which would start with its own QR.
 *
 * <pre>A = Q R,  R = W S V^H,  U = Q diag(W, I)</pre>
 */
public record SvdByTriangle(Matrix a, Matrix u, Arena arena, Lapack lapack) {
    /** The SVD of A, given a routine for any matrix and its left vectors. */
    public Routine around(BiFunction<Matrix, Matrix, Routine> svd) {
        int order = a.cols();
        if (!BlockedQr.isLong(a.rows()) || order == 0 || order > a.rows() / 2) {
            return svd.apply(a, u);
        }
        BlockedQr qr = new BlockedQr(arena, lapack);
        Matrix tau = arena.matrix(order, 1);
        Matrix r = arena.matrix(order, order);
        Routine factor = qr.factor(a, tau);
        Routine ofTriangle = svd.apply(r, u.corner(order, Math.min(order, u.cols())));
        Routine applyQ = qr.apply(Transpose.NONE, a, tau, u);
        return () -> {
            factor.run();
            r.copyRows(a, 0, 0, order);
            r.keep(Region.UPPER);
            u.setIdentity();
            int info = ofTriangle.call();
            if (info == 0 && u.cols() > 0) {
                applyQ.run();
            }
            return info;
        };
    }
}
