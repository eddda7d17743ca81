package dev.sheaf.kernels.cpu.internal.lanes.svd;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.EPS;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;

/** A diagonal d and an off-diagonal e, as the QR iterations hold a bidiagonal or a symmetric tridiagonal matrix. */
public final class BandsF64 {
    /**
     * They are scaled so that the largest entry is about 1/eps. In single precision that leaves room for both the fourth
     * powers in the shift and the square of the smallest bulge that matters. On that scale, this much is negligible.
     */
    public static final double NEGLIGIBLE = (double) 1 / 8;

    private final int order;
    private final PackF64 bands;
    private final PackF64 diagonal;
    private final double[] scale = new double[WIDTH];

    /** From here on, e is zero in every lane. */
    private int unfinished;

    /** {@code bands} has d beside e, so that d0, e0, d1, e1, ... are evenly spaced. There is room before d0. */
    public BandsF64(PackF64 bands) {
        this.bands = bands;
        order = bands.rows();
        diagonal = new PackF64(bands.data(), bands.origin(), order, 1, bands.rowStep(), WIDTH);
    }

    /** d, as a column. */
    public PackF64 diagonal() {
        return diagonal;
    }

    /** Takes the diagonal of {@code b} and the one above it, and scales them. */
    public void load(PackF64 b) {
        double[] data = bands.data();
        int step = bands.colStep();
        int end = bands.at(order - 1, 1);
        IntVector exponentField = broadcast(LANES, Double.POSITIVE_INFINITY).reinterpretAsInts();
        IntVector largest = broadcast(LANES, Double.MIN_NORMAL / EPS).reinterpretAsInts();
        // The way along the bands goes right and down by turns.
        for (int at = bands.origin(), in = b.origin(), move = b.colStep(), both = move + b.rowStep();
                at != end;
                at += step) {
            DoubleVector entry = fromArray(LANES, b.data(), in);
            entry.intoArray(data, at);
            largest = entry.reinterpretAsInts().and(exponentField).max(largest);
            in += move;
            move = both - move;
        }
        // A matrix that was not finite may have left NaN here.
        zero(LANES).intoArray(data, bands.origin() - step);
        zero(LANES).intoArray(data, end);
        DoubleVector unit = largest.reinterpretAsDoubles().mul(EPS);
        DoubleVector factor = broadcast(LANES, 1).div(unit);
        unit.intoArray(scale, 0);
        for (int at = bands.origin(); at != end; at += step) {
            fromArray(LANES, data, at).mul(factor).intoArray(data, at);
        }
    }

    /** Takes the diagonal back to its own scale. */
    public void unscale() {
        double[] data = bands.data();
        for (int at = bands.origin(), end = bands.at(order, 0); at != end; at += bands.rowStep()) {
            fromArray(LANES, data, at).mul(fromArray(LANES, scale, 0)).intoArray(data, at);
        }
    }

    /** How many of the first {@code count} entries of e reach to the last that is not zero in some lane. */
    public int trim(int count) {
        unfinished = count;
        while (unfinished > 0
                && fromArray(LANES, bands.data(), bands.at(unfinished - 1, 1))
                        .eq(zero(LANES))
                        .allTrue()) {
            unfinished--;
        }
        return unfinished;
    }

    /** Whether a lane's e was zero at the last {@link #trim}. */
    public boolean isDiagonal(int lane) {
        for (int i = 0; i < unfinished; i++) {
            if (bands.get(i, 1, lane) != 0) {
                return false;
            }
        }
        return true;
    }
}
