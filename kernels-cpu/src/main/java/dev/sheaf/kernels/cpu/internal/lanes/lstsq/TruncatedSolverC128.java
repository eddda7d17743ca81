package dev.sheaf.kernels.cpu.internal.lanes.lstsq;

import dev.sheaf.kernels.cpu.internal.lanes.pack.CopiesF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.svd.BidiagonalisationC128;

/**
 * The rank-revealing half of complex least squares. With T = Q B P^T and B real, T y = c is the real problem B z = Q^H c,
 * whose right-hand sides are the two parts, and y = conj(P) z.
 */
final class TruncatedSolverC128 {
    private final PackC128 r;
    private final PackC128 square;

    /** The view of {@link #square} in which T is R. */
    private final PackC128 placeOfR;

    private final BidiagonalisationC128 reduction;
    private final TruncatedSolverF64 real;
    private final PackC128 z;
    private final PackC128 trailingZ;
    private final PackF64 partsOfZ;

    /** T is the upper triangle of {@code r}, or its transpose. */
    TruncatedSolverC128(PackC128 r, boolean transposed, int rightHandSides, double cutoff) {
        int order = r.rows();
        this.r = r;
        square = PackC128.tiled(order, order);
        placeOfR = transposed ? square.transposed() : square;
        reduction = new BidiagonalisationC128(square);
        real = TruncatedSolverF64.ofBidiagonal(r.re(), reduction.b(), 2 * rightHandSides, cutoff);
        z = PackC128.dense(order, rightHandSides);
        trailingZ = z.block(1, 0, order - 1, rightHandSides);
        partsOfZ = z.sideBySide();
    }

    /** The solver of the real problem, which has the rank and the singular values. */
    TruncatedSolverF64 real() {
        return real;
    }

    void factor(int count) {
        placeOfR.copyUpper(r);
        placeOfR.setZeroBelowDiagonal();
        reduction.reduce();
        real.findRanks(count);
    }

    /** Solves for the first {@code count} lanes, if any is near singular. */
    void solve(PackC128 c, int count) {
        if (real.anyNearSingular(count)) {
            z.copy(c);
            reduction.left().multiplyByAdjoint(z);
            real.solve(partsOfZ, count);
            CopiesF64.copy(real.solution(), partsOfZ);
            reduction.right().multiplyByConjugate(trailingZ);
        }
    }

    /** Replaces what substitution gave in the lanes that are near singular. */
    void overrule(PackC128 solution, int count) {
        real.overrule(z.re(), solution.re(), count);
        real.overrule(z.im(), solution.im(), count);
    }
}
