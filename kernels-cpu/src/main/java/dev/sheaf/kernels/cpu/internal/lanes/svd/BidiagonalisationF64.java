package dev.sheaf.kernels.cpu.internal.lanes.svd;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.ReflectorsF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.TransposedProductF64;

/** A = Q B P^T for a square A, with B upper bidiagonal, as gebrd. B overwrites those two diagonals of A. */
final class BidiagonalisationF64 {
    private final int order;
    private final PackF64 a;
    private final PackF64 spareColumns;
    private final PackF64 laterColumns;
    private final ReflectorsF64 left;

    /** The reflectors of the rows of A, which are the columns of its transpose, from the second entry on. */
    private final ReflectorsF64 right;

    private final TransposedProductF64 qt;
    private final TransposedProductF64 pt;

    /** Prepares to reduce what the tiled pack {@code a} will hold, and to write Q^T and P^T to the other two. */
    BidiagonalisationF64(PackF64 a, PackF64 qt, PackF64 pt) {
        this.order = a.rows();
        this.a = a;
        spareColumns = a.block(0, order, order, TILE - 1);
        left = new ReflectorsF64(a);
        laterColumns = a.block(0, 1, order, order - 1);
        right = new ReflectorsF64(laterColumns.transposed());
        this.qt = new TransposedProductF64(left, qt);
        this.pt = new TransposedProductF64(right, pt.block(1, 1, order - 1, order - 1));
    }

    void reduce() {
        spareColumns.setZero();
        for (int k = 0; k < order - 1; k++) {
            left.reflect(k);
            left.apply(k, a, k + 1);
            if (k < order - 2) {
                right.reflect(k);
                right.applyToRows(k, laterColumns, k + 1);
            }
        }
    }

    /** Turns the identities in their packs into Q^T and P^T. */
    void formTransposes() {
        qt.form();
        pt.form();
    }
}
