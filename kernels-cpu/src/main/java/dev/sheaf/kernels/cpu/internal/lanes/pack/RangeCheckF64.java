package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import jdk.incubator.vector.DoubleVector;

/** Finds the lanes in which an entry of a column is not moderate. A product of three moderate numbers is in range. */
public final class RangeCheckF64 {
    /** Moderate magnitudes lie strictly between this and its reciprocal. */
    public static final double LIMIT = Math.scalb((double) 1, Double.MAX_EXPONENT / 3);

    private final PackF64 column;

    /** A magnitude that passes although it is not moderate. */
    private final double exempt;

    private final double[] firstOutliers = new double[WIDTH];

    /** From an entry to its imaginary part, or 0. */
    private final int imagStep;

    private RangeCheckF64(PackF64 column, int imagStep, double exempt) {
        this.imagStep = imagStep;
        this.column = column;
        this.exempt = exempt;
    }

    /** A check that zero fails. */
    public static RangeCheckF64 moderate(PackF64 column) {
        return new RangeCheckF64(column, 0, 1);
    }

    /** The same, of |re| + |im|. */
    public static RangeCheckF64 moderate(PackC128 column) {
        return new RangeCheckF64(column.re(), column.imagStep(), 1);
    }

    /** A check that zero passes. */
    public static RangeCheckF64 moderateOrZero(PackF64 column) {
        return new RangeCheckF64(column, 0, 0);
    }

    /** Looks at every entry. */
    public void scan() {
        double[] data = column.data();
        DoubleVector one = broadcast(LANES, 1);
        DoubleVector low = broadcast(LANES, 1 / LIMIT);
        DoubleVector imagShare = broadcast(LANES, (double) (imagStep == 0 ? 0 : 1));
        DoubleVector first = zero(LANES);
        DoubleVector below = broadcast(LANES, (double) column.rows() + 1);
        for (int at = column.at(column.rows() - 1, 0), end = column.at(-1, 0); at != end; at -= column.rowStep()) {
            DoubleVector place = below.sub(one);
            DoubleVector magnitude = fromArray(LANES, data, at + imagStep)
                    .abs()
                    .fma(imagShare, fromArray(LANES, data, at).abs());
            DoubleVector size = magnitude.blend(one, magnitude.eq(exempt));
            first = place.blend(place.blend(first, size.lt(LIMIT)), low.lt(size));
            below = place;
        }
        first.intoArray(firstOutliers, 0);
    }

    /** The 1-based row of the first entry that failed the last scan, or 0. */
    public int firstOutlier(int lane) {
        return WholeNumbers.toInt(firstOutliers[lane]);
    }

    /** Whether every entry of a lane passed the last scan. */
    public boolean passed(int lane) {
        return firstOutliers[lane] == 0;
    }
}
