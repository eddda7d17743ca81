package dev.sheaf.kernels.cpu.internal.lanes.pack;

import org.jspecify.annotations.Nullable;

/** A complex lower triangle L, to solve with. For an upper one, reverse both it and the right-hand sides. */
public final class TriangleC128 {
    private final PackC128 l;

    /** Null for a diagonal of ones. */
    private final @Nullable ReciprocalsC128 reciprocals;

    /** The lower triangle of {@code l}, with its own diagonal or with ones. */
    public TriangleC128(PackC128 l, boolean unitDiagonal) {
        this.l = l;
        reciprocals = unitDiagonal ? null : new ReciprocalsC128(l);
    }

    /** Takes note of a new L. A zero on its diagonal counts as one. */
    public void invertDiagonal() {
        for (int k = 0; reciprocals != null && k < l.rows(); k++) {
            reciprocals.invert(k);
        }
    }

    /** Overwrites X with L^-1 X, as trsm, two rows at a time. */
    public void solve(PackC128 x) {
        for (int row = 0; row < l.rows(); row += 2) {
            for (int col = 0; row > 0 && col < x.cols(); col += 2) {
                ProductsC128.subtractFromBlock(x, l, x, row, col, row);
            }
            divideRow(x, row);
            if (row + 1 < l.rows()) {
                ProductsC128.subtractFromNextRow(x, l, row, 0, x.cols());
                divideRow(x, row + 1);
            }
        }
    }

    private void divideRow(PackC128 x, int row) {
        if (reciprocals != null) {
            reciprocals.divideRow(x, row, 0);
        }
    }
}
