package dev.sheaf.kernels.cpu.internal.lanes.svd;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.pack.CopiesF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.ReflectorsF64;
import jdk.incubator.vector.DoubleVector;

/** A = Q B P^T for a square A, with B upper bidiagonal, as gebrd. B overwrites those two diagonals of A. */
final class BidiagonalisationF64 {
    private final int order;
    private final PackF64 a;
    private final PackF64 spareColumns;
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
        right = new ReflectorsF64(a.block(0, 1, order, order - 1).transposed());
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
                reflectRows(k);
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

    /** x -= tau (x v) v^T for each row x below row k. The last tile runs into the spare columns, which are zero. */
    private void reflectRows(int k) {
        double[] data = a.data();
        double[] v = right.vectors().data();
        int head = right.vectors().at(k, k);
        int end = right.vectors().at(order - 1, k);
        int tileStep = TILE * a.colStep();
        DoubleVector minusTau = fromArray(LANES, right.tau().data(), k * WIDTH).neg();
        for (int row = a.at(k + 1, k + 1), last = a.at(order, k + 1); row != last; row += a.rowStep()) {
            DoubleVector even = zero(LANES);
            DoubleVector odd = even;
            for (int in = head, at = row; in < end; in += tileStep, at += tileStep) {
                even = fromArray(LANES, v, in).fma(fromArray(LANES, data, at), even);
                odd = fromArray(LANES, v, in + WIDTH).fma(fromArray(LANES, data, at + WIDTH), odd);
                even = fromArray(LANES, v, in + 2 * WIDTH).fma(fromArray(LANES, data, at + 2 * WIDTH), even);
                odd = fromArray(LANES, v, in + 3 * WIDTH).fma(fromArray(LANES, data, at + 3 * WIDTH), odd);
            }
            DoubleVector w = minusTau.mul(odd.add(even));
            for (int in = head, at = row; in < end; in += tileStep, at += tileStep) {
                DoubleVector x0 = w.fma(fromArray(LANES, v, in), fromArray(LANES, data, at));
                DoubleVector x1 = w.fma(fromArray(LANES, v, in + WIDTH), fromArray(LANES, data, at + WIDTH));
                DoubleVector x2 = w.fma(fromArray(LANES, v, in + 2 * WIDTH), fromArray(LANES, data, at + 2 * WIDTH));
                DoubleVector x3 = w.fma(fromArray(LANES, v, in + 3 * WIDTH), fromArray(LANES, data, at + 3 * WIDTH));
                x0.intoArray(data, at);
                x1.intoArray(data, at + WIDTH);
                x2.intoArray(data, at + 2 * WIDTH);
                x3.intoArray(data, at + 3 * WIDTH);
            }
        }
    }
}
