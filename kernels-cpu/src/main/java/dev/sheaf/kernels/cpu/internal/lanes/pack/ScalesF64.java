package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.EPS;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;

/**
 * Powers of two that bring the columns of a matrix near 1, so that sums of squares neither overflow nor underflow.
 * Scaling by them is exact. Between eps and 1/eps the scale is 1, and most packs are never scaled at all.
 */
public final class ScalesF64 {
    private final boolean uniform;
    private final PackF64 powers;
    private final PackF64 reciprocals;
    private boolean allOne;

    private ScalesF64(int cols, boolean uniform) {
        this.uniform = uniform;
        powers = PackF64.dense(1, cols + TILE - 1).block(0, 0, 1, cols);
        reciprocals = PackF64.dense(1, cols);
    }

    /** A scale for each column. */
    public static ScalesF64 perColumn(int cols) {
        return new ScalesF64(cols, false);
    }

    /** One scale for the whole matrix. */
    public static ScalesF64 uniform(int cols) {
        return new ScalesF64(cols, true);
    }

    /** Finds the scales of a tiled pack, or of the transpose of one whose spare columns are zero. */
    public void measure(PackF64 a) {
        if (a.colStep() == WIDTH) {
            for (int col = 0; col < a.cols(); col += TILE) {
                measureTile(a, col);
            }
        } else {
            measureContiguousColumns(a);
        }
        if (uniform) {
            shareLargest();
        }
        allOne = !roundModerateToOne();
        if (!allOne) {
            invert();
        }
    }

    /** Whether no lane needs scaling. Every entry is then finite, and far from overflow. */
    public boolean allOne() {
        return allOne;
    }

    /** Divides the columns of {@code from} by their scales. The two packs may be one. */
    public void divide(PackF64 from, PackF64 to) {
        if (!allOne) {
            CopiesF64.scaled(from, reciprocals, to);
        } else if (from != to) {
            CopiesF64.copy(from, to);
        }
    }

    /** Multiplies the upper triangle by its columns' scales. */
    public void multiplyUpper(PackF64 a) {
        if (!allOne) {
            CopiesF64.scaledUpper(a, powers, a);
        }
    }

    /** The scale of one lane's column; infinite if what was measured is not finite. */
    public double get(int col, int lane) {
        return powers.get(0, col, lane);
    }

    /** Whether every entry that was measured in a lane is finite. */
    public boolean areFinite(int lane) {
        for (int col = 0; col < powers.cols() && !allOne; col++) {
            if (!Double.isFinite(get(col, lane))) {
                return false;
            }
        }
        return true;
    }

    /**
     * The largest magnitude, rounded down to a normal power of two, is the largest exponent field. That reads as
     * infinity for NaN too. In either precision the field lies within one int, whose maximum is one instruction.
     */
    private void measureTile(PackF64 a, int col) {
        double[] data = a.data();
        IntVector field = broadcast(LANES, Double.POSITIVE_INFINITY).reinterpretAsInts();
        IntVector m0 = broadcast(LANES, Double.MIN_NORMAL).reinterpretAsInts();
        IntVector m1 = m0;
        IntVector m2 = m0;
        IntVector m3 = m0;
        for (int at = a.at(0, col), end = a.at(a.rows(), col), step = a.rowStep(); at != end; at += step) {
            m0 = fromArray(LANES, data, at).reinterpretAsInts().and(field).max(m0);
            m1 = fromArray(LANES, data, at + WIDTH)
                    .reinterpretAsInts()
                    .and(field)
                    .max(m1);
            m2 = fromArray(LANES, data, at + 2 * WIDTH)
                    .reinterpretAsInts()
                    .and(field)
                    .max(m2);
            m3 = fromArray(LANES, data, at + 3 * WIDTH)
                    .reinterpretAsInts()
                    .and(field)
                    .max(m3);
        }
        int out = col * WIDTH;
        m0.reinterpretAsDoubles().intoArray(powers.data(), out);
        m1.reinterpretAsDoubles().intoArray(powers.data(), out + WIDTH);
        m2.reinterpretAsDoubles().intoArray(powers.data(), out + 2 * WIDTH);
        m3.reinterpretAsDoubles().intoArray(powers.data(), out + 3 * WIDTH);
    }

    private void measureContiguousColumns(PackF64 a) {
        double[] data = a.data();
        IntVector field = broadcast(LANES, Double.POSITIVE_INFINITY).reinterpretAsInts();
        int tileStep = TILE * a.rowStep();
        int height = a.rows() * WIDTH;
        for (int top = a.origin(), last = a.at(0, a.cols()), out = 0; top != last; top += a.colStep(), out += WIDTH) {
            IntVector largest = broadcast(LANES, Double.MIN_NORMAL).reinterpretAsInts();
            for (int at = top; at < top + height; at += tileStep) {
                IntVector x0 = fromArray(LANES, data, at).reinterpretAsInts();
                IntVector x1 = fromArray(LANES, data, at + WIDTH).reinterpretAsInts();
                IntVector x2 = fromArray(LANES, data, at + 2 * WIDTH).reinterpretAsInts();
                IntVector x3 = fromArray(LANES, data, at + 3 * WIDTH).reinterpretAsInts();
                largest = x0.and(field)
                        .max(x1.and(field))
                        .max(x2.and(field))
                        .max(x3.and(field))
                        .max(largest);
            }
            largest.reinterpretAsDoubles().intoArray(powers.data(), out);
        }
    }

    private void shareLargest() {
        double[] data = powers.data();
        int step = powers.colStep();
        int end = powers.cols() * step;
        IntVector largest = zero(LANES).reinterpretAsInts();
        for (int at = 0; at != end; at += step) {
            largest = fromArray(LANES, data, at).reinterpretAsInts().max(largest);
        }
        for (int at = 0; at != end; at += step) {
            largest.reinterpretAsDoubles().intoArray(data, at);
        }
    }

    /** Returns whether any other scale is left. */
    private boolean roundModerateToOne() {
        double[] data = powers.data();
        DoubleVector one = broadcast(LANES, 1);
        DoubleVector distance = zero(LANES);
        for (int at = 0, step = powers.colStep(), end = powers.cols() * step; at != end; at += step) {
            DoubleVector power = fromArray(LANES, data, at);
            DoubleVector scale = power.blend(one, power.lt(1 / EPS)).blend(power, power.lt(EPS));
            scale.intoArray(data, at);
            distance = scale.sub(one).abs().add(distance);
        }
        return zero(LANES).lt(distance).anyTrue();
    }

    private void invert() {
        for (int at = 0, step = powers.colStep(), end = powers.cols() * step; at != end; at += step) {
            broadcast(LANES, 1).div(fromArray(LANES, powers.data(), at)).intoArray(reciprocals.data(), at);
        }
    }
}
