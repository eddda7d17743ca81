package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;

/**
 * Powers of two that bring the columns of a matrix near 1, so that sums of squares neither overflow nor underflow.
 * Scaling by them is exact.
 */
public final class ScalesF64 {
    private final PackF64 powers;
    private final PackF64 reciprocals;

    private ScalesF64(PackF64 powers, PackF64 reciprocals) {
        this.powers = powers;
        this.reciprocals = reciprocals;
    }

    /** A scale for each column. */
    public static ScalesF64 perColumn(int cols) {
        return new ScalesF64(PackF64.rowMajor(1, cols), PackF64.rowMajor(1, cols));
    }

    /** One scale for the whole matrix. */
    public static ScalesF64 uniform(int cols) {
        return new ScalesF64(PackF64.repeated(cols), PackF64.repeated(cols));
    }

    /**
     * Takes as scale the largest magnitude, rounded down to a normal power of two. That is its exponent field alone,
     * which reads as infinity for NaN too.
     */
    public void measure(PackF64 a) {
        double[] data = a.data();
        int step = a.rowStep();
        boolean uniform = powers.colStep() == 0;
        LongVector exponentField = broadcast(LANES, Double.POSITIVE_INFINITY).reinterpretAsLongs();
        for (int col = 0; col < a.cols(); col++) {
            int slot = powers.at(0, col);
            if (col == 0 || !uniform) {
                broadcast(LANES, Double.MIN_NORMAL).intoArray(powers.data(), slot);
            }
            LongVector largest = fromArray(LANES, powers.data(), slot).reinterpretAsLongs();
            for (int at = a.at(0, col), end = a.at(a.rows(), col); at != end; at += step) {
                largest = fromArray(LANES, data, at)
                        .reinterpretAsLongs()
                        .and(exponentField)
                        .max(largest);
            }
            DoubleVector power = largest.reinterpretAsDoubles();
            power.intoArray(powers.data(), slot);
            broadcast(LANES, 1).div(power).intoArray(reciprocals.data(), slot);
        }
    }

    /** Divides the columns of {@code from} by their scales. */
    public void divide(PackF64 from, PackF64 to) {
        CopiesF64.scaled(from, reciprocals, to);
    }

    /** Multiplies the columns of {@code from} by their scales. */
    public void multiply(PackF64 from, PackF64 to) {
        CopiesF64.scaled(from, powers, to);
    }

    /** Multiplies the upper triangle of {@code from} by its columns' scales, and leaves the rest of {@code to}. */
    public void multiplyUpper(PackF64 from, PackF64 to) {
        CopiesF64.scaledUpper(from, powers, to);
    }

    /** Whether every entry that was measured in a lane is finite. */
    public boolean areFinite(int lane) {
        for (int col = 0; col < powers.cols(); col++) {
            if (!Double.isFinite(get(col, lane))) {
                return false;
            }
        }
        return true;
    }

    /** The scale of one lane's column; infinite if what was measured is not finite. */
    public double get(int col, int lane) {
        return powers.get(0, col, lane);
    }
}
