package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import jdk.incubator.vector.DoubleVector;

/** The sum of magnitudes down each column of a tiled pack. Unlike a maximum, it keeps NaN at no cost. */
public final class ColumnSumsF64 {
    private final PackF64 a;
    private final PackF64 sums;
    private final RangeCheckF64 range;
    private final double[] norms = new double[WIDTH];

    /** Prepares to measure what {@code a} will hold. */
    public ColumnSumsF64(PackF64 a) {
        this.a = a;
        sums = PackF64.dense(a.cols() + TILE - 1, 1).block(0, 0, a.cols(), 1);
        range = RangeCheckF64.moderateOrZero(sums);
    }

    /** Measures for {@link #areModerate}. */
    public void checkRange() {
        sum();
        range.scan();
    }

    /** Whether each column of a lane is zero, or of a size that {@link RangeCheckF64} passes. */
    public boolean areModerate(int lane) {
        return range.passed(lane);
    }

    /** Measures for {@link #norm}. */
    public void findNorm() {
        sum();
        DoubleVector largest = zero(LANES);
        for (int at = 0, end = sums.at(sums.rows(), 0); at != end; at += sums.rowStep()) {
            largest = fromArray(LANES, sums.data(), at).max(largest);
        }
        largest.intoArray(norms, 0);
    }

    /** The 1-norm of a lane's matrix. */
    public double norm(int lane) {
        return norms[lane];
    }

    private void sum() {
        for (int col = 0; col < a.cols(); col += TILE) {
            sumTile(col);
        }
    }

    private void sumTile(int col) {
        double[] data = a.data();
        DoubleVector s0 = zero(LANES);
        DoubleVector s1 = s0;
        DoubleVector s2 = s0;
        DoubleVector s3 = s0;
        for (int at = a.at(0, col), end = a.at(a.rows(), col), step = a.rowStep(); at != end; at += step) {
            s0 = fromArray(LANES, data, at).abs().add(s0);
            s1 = fromArray(LANES, data, at + WIDTH).abs().add(s1);
            s2 = fromArray(LANES, data, at + 2 * WIDTH).abs().add(s2);
            s3 = fromArray(LANES, data, at + 3 * WIDTH).abs().add(s3);
        }
        int out = col * WIDTH;
        s0.intoArray(sums.data(), out);
        s1.intoArray(sums.data(), out + WIDTH);
        s2.intoArray(sums.data(), out + 2 * WIDTH);
        s3.intoArray(sums.data(), out + 3 * WIDTH);
    }
}
