package dev.sheaf.kernels.cpu.internal.lanes.solve;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.RangeCheckF64;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;

/**
 * Takes a tridiagonal system to an upper triangle with scaled partial pivoting: each candidate counts relative to the sum
 * of magnitudes of its row. Products are rounded before they are subtracted, so that the pivots that are exactly zero
 * are the same as on the other tier.
 */
final class BandEliminationF64 {
    /** Row i holds the three coefficients of equation i. */
    private final PackF64 bands;

    private final PackF64 b;
    private final PackF64 u;
    private final PackF64 sums;
    private final RangeCheckF64 range;

    /** Whether the current step swaps, as 0 or 1, and its multiplier. */
    private final double[] swapped = new double[WIDTH];

    private final double[] multiplier = new double[WIDTH];

    BandEliminationF64(PackF64 bands, PackF64 b) {
        this.bands = bands;
        this.b = b;
        u = PackF64.dense(bands.rows(), 3);
        sums = PackF64.dense(bands.rows(), 1);
        range = RangeCheckF64.moderateOrZero(sums);
    }

    /** Row i holds U's entries in columns i, i + 1 and i + 2. */
    PackF64 u() {
        return u;
    }

    /** Writes U, and applies the same steps to B. */
    void run() {
        sumRows();
        range.scan();
        System.arraycopy(bands.data(), WIDTH, u.data(), 0, 2 * WIDTH);
        for (int row = 0; row < bands.rows() - 1; row++) {
            chooseSwap(row);
            eliminateBelow(row);
            updateSides(row);
        }
    }

    boolean hasModerateRows(int lane) {
        return range.passed(lane);
    }

    private void sumRows() {
        double[] data = bands.data();
        for (int at = 0, out = 0; at != data.length; at += bands.rowStep(), out += WIDTH) {
            fromArray(LANES, data, at)
                    .abs()
                    .add(fromArray(LANES, data, at + WIDTH).abs())
                    .add(fromArray(LANES, data, at + 2 * WIDTH).abs())
                    .intoArray(sums.data(), out);
        }
    }

    /** A zero loses to any other entry, even one whose ratio underflows. */
    private void chooseSwap(int row) {
        DoubleVector least = broadcast(LANES, -1);
        DoubleVector pivot = fromArray(LANES, u.data(), u.at(row, 0)).abs();
        DoubleVector rival =
                fromArray(LANES, bands.data(), bands.at(row + 1, 0)).abs();
        DoubleVector own = pivot.div(fromArray(LANES, sums.data(), row * WIDTH)).blend(least, pivot.eq(0));
        DoubleVector other =
                rival.div(fromArray(LANES, sums.data(), (row + 1) * WIDTH)).blend(least, rival.eq(0));
        zero(LANES).blend(1, own.lt(other)).intoArray(swapped, 0);
    }

    /** Finishes a row of U and starts the next. A row that a swap carries down gets a new sum. */
    private void eliminateBelow(int row) {
        double[] data = u.data();
        int at = u.at(row, 0);
        int next = bands.at(row + 1, 0);
        DoubleVector zero = zero(LANES);
        VectorMask<Double> swaps = zero.lt(fromArray(LANES, swapped, 0));
        DoubleVector x0 = fromArray(LANES, data, at);
        DoubleVector x1 = fromArray(LANES, data, at + WIDTH);
        DoubleVector y0 = fromArray(LANES, bands.data(), next);
        DoubleVector y1 = fromArray(LANES, bands.data(), next + WIDTH);
        DoubleVector y2 = fromArray(LANES, bands.data(), next + 2 * WIDTH);
        DoubleVector pivot = x0.blend(y0, swaps);
        DoubleVector above = x1.blend(y1, swaps);
        DoubleVector fill = zero.blend(y2, swaps);
        DoubleVector l = y0.blend(x0, swaps).div(pivot).blend(zero, y0.eq(zero));
        DoubleVector rest0 = y1.blend(x1, swaps).sub(l.mul(above));
        DoubleVector rest1 = y2.blend(zero, swaps).sub(l.mul(fill));
        pivot.intoArray(data, at);
        above.intoArray(data, at + WIDTH);
        fill.intoArray(data, at + 2 * WIDTH);
        rest0.intoArray(data, at + 3 * WIDTH);
        rest1.intoArray(data, at + 4 * WIDTH);
        l.intoArray(multiplier, 0);
        int sum = (row + 1) * WIDTH;
        fromArray(LANES, sums.data(), sum)
                .blend(rest0.abs().add(rest1.abs()), swaps)
                .intoArray(sums.data(), sum);
    }

    private void updateSides(int row) {
        double[] data = b.data();
        int down = b.rowStep();
        VectorMask<Double> swaps = zero(LANES).lt(fromArray(LANES, swapped, 0));
        DoubleVector l = fromArray(LANES, multiplier, 0);
        for (int at = b.at(row, 0), end = b.at(row, b.cols()); at != end; at += b.colStep()) {
            DoubleVector x = fromArray(LANES, data, at);
            DoubleVector y = fromArray(LANES, data, at + down);
            DoubleVector kept = x.blend(y, swaps);
            kept.intoArray(data, at);
            y.blend(x, swaps).sub(l.mul(kept)).intoArray(data, at + down);
        }
    }
}
