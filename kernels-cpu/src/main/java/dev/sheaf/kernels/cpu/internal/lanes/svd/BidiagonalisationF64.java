package dev.sheaf.kernels.cpu.internal.lanes.svd;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;

import dev.sheaf.kernels.cpu.internal.lanes.pack.CopiesF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.ReflectorsF64;

/** A = Q B P^T for a square A, with B upper bidiagonal, as gebrd. B overwrites those two diagonals of A. */
final class BidiagonalisationF64 {
    private final int order;
    private final PackF64 a;
    private final PackF64 spareColumns;
    private final PackF64 laterColumns;
    private final ReflectorsF64 left;

    /** The reflectors of the rows of A, which are the columns of its transpose, from the second entry on. */
    private final ReflectorsF64 right;

    private final PackF64 product;
    private final PackF64 trailingProduct;
    private final PackF64 transposedProduct;

    /** Prepares to reduce what the tiled pack {@code a} will hold. */
    BidiagonalisationF64(PackF64 a) {
        this.order = a.rows();
        this.a = a;
        spareColumns = a.block(0, order, order, TILE - 1);
        left = new ReflectorsF64(a);
        laterColumns = a.block(0, 1, order, order - 1);
        right = new ReflectorsF64(laterColumns.transposed());
        product = PackF64.tiled(order, order);
        trailingProduct = product.block(1, 1, order - 1, order - 1);
        transposedProduct = product.transposed();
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

    /** Writes Q^T and P^T. */
    void formTransposes(PackF64 qt, PackF64 pt) {
        product.setIdentity();
        left.accumulate(product);
        CopiesF64.copy(transposedProduct, qt);
        product.setIdentity();
        right.accumulate(trailingProduct);
        CopiesF64.copy(transposedProduct, pt);
    }
}
