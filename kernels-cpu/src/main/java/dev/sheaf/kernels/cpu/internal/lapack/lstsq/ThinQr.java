package dev.sheaf.kernels.cpu.internal.lapack.lstsq;

import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.qr.BlockedQr;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Lapack;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.ops.Transpose;

/**
 * A tall matrix as Q R, where Q is as wide as R and is only ever applied.
 *
 * @param factor overwrites the matrix, and leaves R in the upper triangle of {@code r}
 * @param applyQ multiplies the sides by Q^H, which leaves their first rows, or multiplies those and zeros below them by Q
 */
record ThinQr(Matrix r, Routine factor, Routine applyQ) {
    static ThinQr of(Matrix a, Transpose op, Matrix sides, Arena arena, Lapack lapack) {
        if (RowFold.pays(a.type(), a.rows(), a.cols())) {
            return new RowFold(a, op, sides, arena, lapack).thinQr();
        }
        BlockedQr qr = new BlockedQr(arena, lapack);
        Matrix tau = arena.matrix(a.cols(), 1);
        return new ThinQr(a.corner(a.cols(), a.cols()), qr.factor(a, tau), qr.apply(op, a, tau, sides));
    }
}
