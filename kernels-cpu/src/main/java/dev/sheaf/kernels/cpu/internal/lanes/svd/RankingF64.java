package dev.sheaf.kernels.cpu.internal.lanes.svd;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import jdk.incubator.vector.DoubleVector;

/** Sorts a column by counting, which has no branch: a value's place is the number that beat it. Earlier ones win ties. */
public final class RankingF64 {
    private final PackF64 values;

    /** A value competes as its product with the factor for its sign, and the larger product wins. */
    private final double ifPositive;

    private final double ifNegative;
    private final double[] keys;
    private final double[] places;

    private RankingF64(PackF64 values, double ifPositive, double ifNegative) {
        this.values = values;
        this.ifPositive = ifPositive;
        this.ifNegative = ifNegative;
        keys = new double[values.rows() * WIDTH];
        places = new double[keys.length];
    }

    /** The largest magnitude comes first. */
    public static RankingF64 byMagnitude(PackF64 values) {
        return new RankingF64(values, 1, -1);
    }

    /** The smallest value comes first. */
    public static RankingF64 ascending(PackF64 values) {
        return new RankingF64(values, -1, -1);
    }

    /** The largest value comes first. */
    public static RankingF64 descending(PackF64 values) {
        return new RankingF64(values, 1, 1);
    }

    /** Finds the places of the values that the column now holds. */
    public void rank() {
        DoubleVector zero = zero(LANES);
        DoubleVector one = broadcast(LANES, 1);
        int step = values.colStep();
        for (int in = values.origin(), at = 0; at != keys.length; in += values.rowStep(), at += step) {
            DoubleVector value = fromArray(LANES, values.data(), in);
            DoubleVector key = value.mul(ifPositive).blend(value.mul(ifNegative), value.lt(zero));
            DoubleVector place = zero;
            for (int earlier = 0; earlier != at; earlier += step) {
                DoubleVector wins =
                        zero.blend(one, fromArray(LANES, keys, earlier).lt(key));
                fromArray(LANES, places, earlier).add(wins).intoArray(places, earlier);
                place = one.sub(wins).add(place);
            }
            key.intoArray(keys, at);
            place.intoArray(places, at);
        }
    }

    /** The number of values. */
    public int size() {
        return values.rows();
    }

    /** Where value i comes. */
    public int place(int i, int lane) {
        return (int) places[i * WIDTH + lane];
    }
}
