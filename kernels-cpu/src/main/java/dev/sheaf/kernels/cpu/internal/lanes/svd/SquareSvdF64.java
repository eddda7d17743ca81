package dev.sheaf.kernels.cpu.internal.lanes.svd;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.ReflectorsF64;
import jdk.incubator.vector.DoubleVector;

/**
 * A = U diag(values) V^T for a square matrix scaled to about 1. The values come unsorted and with either sign, and have
 * the same bits with and without vectors. The sign of a zero, in any of the three, may depend on the other lanes.
 */
public final class SquareSvdF64 {
    private static final PackF64 NO_VECTORS = PackF64.rowMajor(0, 0);

    private final int order;
    private final PackF64 a;

    /** The transpose of A without its first column, in which the right reflectors lie as the left ones do in A. */
    private final PackF64 rowsAsColumns;

    private final ReflectorsF64 leftReflectors;
    private final ReflectorsF64 rightReflectors;
    private final BidiagonalQrF64 iteration;
    private final PackF64 u;
    private final PackF64 v;
    private final PackF64 trailingV;
    private final PackF64 firstRowOfV;
    private final PackF64 firstColumnOfV;
    private final double[] places;

    /** Prepares to factor what {@code a} will hold. U and V have its shape, or are unused. */
    public SquareSvdF64(PackF64 a, PackF64 u, PackF64 v) {
        this.order = a.rows();
        this.a = a;
        this.u = u;
        this.v = v;
        rowsAsColumns = a.block(0, 1, order, order - 1).transposed();
        leftReflectors = new ReflectorsF64(a);
        rightReflectors = new ReflectorsF64(rowsAsColumns);
        iteration = new BidiagonalQrF64(order);
        trailingV = v.block(1, 1, order - 1, order - 1);
        firstRowOfV = v.block(0, 0, 1, order);
        firstColumnOfV = v.block(0, 0, order, 1);
        places = new double[order * WIDTH];
    }

    /** Overwrites A with a bidiagonal matrix and the reflectors that lead to it, as gebrd. */
    public void bidiagonalise() {
        for (int k = 0; k < order - 1; k++) {
            leftReflectors.reflect(k);
            leftReflectors.apply(k, a, k + 1);
            if (k < order - 2) {
                rightReflectors.reflect(k);
                rightReflectors.apply(k, rowsAsColumns, k + 1);
            }
        }
    }

    /** Finishes what {@link #bidiagonalise} began. It leaves A alone, so it can run again to add the vectors. */
    public void diagonalise(boolean vectors) {
        if (vectors) {
            leftReflectors.form(u);
            firstRowOfV.setIdentity();
            firstColumnOfV.setIdentity();
            rightReflectors.form(trailingV);
            iteration.diagonalise(a, u, v);
        } else {
            iteration.diagonalise(a, NO_VECTORS, NO_VECTORS);
        }
        rankValues();
    }

    /** The values, as a column. */
    public PackF64 values() {
        return iteration.values();
    }

    /** Where value i comes in descending order of magnitude. */
    public int place(int i, int lane) {
        return (int) places[i * WIDTH + lane];
    }

    /** Whether a lane's iteration ended. */
    public boolean converged(int lane) {
        return iteration.converged(lane);
    }

    /** Writes the {@code kept} largest magnitudes in descending order, each times {@code scale}. */
    public void writeValues(int lane, double scale, double[] target, int start, int kept) {
        PackF64 values = values();
        for (int i = 0; i < order; i++) {
            int place = place(i, lane);
            if (place < kept) {
                target[start + place] = Math.abs(values.get(i, 0, lane)) * scale;
            }
        }
    }

    /** Sorts by counting, which has no branch: a value's place is the number that beat it. Earlier ones win ties. */
    private void rankValues() {
        double[] values = values().data();
        int step = values().rowStep();
        int end = order * step;
        DoubleVector zero = zero(LANES);
        DoubleVector one = broadcast(LANES, 1);
        for (int i = 0; i != end; i += step) {
            DoubleVector value = fromArray(LANES, values, i).abs();
            DoubleVector place = zero;
            for (int j = 0; j != i; j += step) {
                DoubleVector loses =
                        zero.blend(one, fromArray(LANES, values, j).abs().lt(value));
                fromArray(LANES, places, j).add(loses).intoArray(places, j);
                place = one.sub(loses).add(place);
            }
            place.intoArray(places, i);
        }
    }
}
