package dev.sheaf.kernels.cpu.internal.lanes.eigh;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.ReflectorsF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.TransposedProductF64;

/** A = Q T Q^T for a scaled symmetric A, as sytrd. T overwrites the diagonal and the one below. */
final class TridiagonalisationF64 {
    private final int order;
    private final PackF64 laterRows;
    private final PackF64 laterColumns;
    private final PackF64 spareColumns;
    private final ReflectorsF64 reflectors;
    private final PackF64 qt;
    private final TransposedProductF64 product;

    /** Prepares to reduce what both triangles of the tiled pack {@code a} will hold. {@code qt} may be empty. */
    TridiagonalisationF64(PackF64 a, PackF64 qt) {
        order = a.rows();
        laterRows = a.block(1, 0, order - 1, order);
        laterColumns = a.block(0, 1, order, order - 1);
        spareColumns = a.block(0, order, order, TILE - 1);
        reflectors = new ReflectorsF64(a.block(1, 0, order - 1, order - 1));
        this.qt = qt;
        int trailing = Math.max(0, qt.rows() - 1);
        product = new TransposedProductF64(reflectors, qt.block(1, 1, trailing, trailing));
    }

    /** A = H_k A H_k, on the rows and columns past k. */
    void reduce() {
        spareColumns.setZero();
        for (int k = 0; k < order - 2; k++) {
            reflectors.reflect(k);
            reflectors.apply(k, laterRows, k + 1);
            reflectors.applyToRows(k, laterColumns, k + 1);
        }
    }

    /** Writes Q^T. */
    void formTranspose() {
        qt.setIdentity();
        product.form();
    }
}
