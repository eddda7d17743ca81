package dev.sheaf.kernels.cpu.internal.lanes.svd;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.WholeNumbers;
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
        return WholeNumbers.toInt(places[i * WIDTH + lane]);
    }

    /** Copies column i to place i, if the target has one, in each of the first {@code count} lanes. */
    public void sortColumns(PackF64 from, PackF64 to, int count) {
        moveColumns(from, to, count, 1);
    }

    /** As {@link #sortColumns}, and each column takes the sign of its value. */
    void sortAndSignColumns(PackF64 from, PackF64 to, int count) {
        moveColumns(from, to, count, -1);
    }

    private void moveColumns(PackF64 from, PackF64 to, int count, double signIfNegative) {
        double[] source = from.data();
        double[] target = to.data();
        for (int col = 0; col < size(); col++) {
            int top = from.at(0, col);
            int bottom = from.at(from.rows(), col);
            for (int lane = 0; lane < count; lane++) {
                int place = place(col, lane);
                if (place < to.cols()) {
                    double sign = values.get(col, 0, lane) < 0 ? signIfNegative : 1;
                    int out = to.at(0, place) + lane;
                    for (int in = top + lane; in != bottom + lane; in += from.rowStep(), out += to.rowStep()) {
                        target[out] = sign * source[in];
                    }
                }
            }
        }
    }
}
