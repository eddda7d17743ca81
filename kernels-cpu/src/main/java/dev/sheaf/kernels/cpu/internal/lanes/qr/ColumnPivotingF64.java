package dev.sheaf.kernels.cpu.internal.lanes.qr;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;

/**
 * QR that takes the longest remaining column at each step, as geqp3. The lengths are summed afresh each time: downdating
 * them would need a repair step that each lane takes on its own.
 */
final class ColumnPivotingF64 {
    private final PackF64 a;
    private final ReflectorsF64 reflectors;
    private final int[] permutations;

    /** The squared length of what remains of each column, times the square of the lane's boost. */
    private final double[] squares;

    private final double[] boosts = new double[WIDTH];
    private final double[] largest = new double[WIDTH];
    private final double[] chosen = new double[WIDTH];

    /** Prepares to factor what the tiled pack {@code a} will hold, once it is scaled as a whole. */
    ColumnPivotingF64(PackF64 a, ReflectorsF64 reflectors) {
        this.a = a;
        this.reflectors = reflectors;
        permutations = new int[WIDTH * a.cols()];
        squares = new double[(a.cols() + TILE - 1) * WIDTH];
    }

    /** As {@link ReflectorsF64#factor()}, and writes the order of the columns. */
    void factor(Batch permutation, int first, int count) {
        Arrays.fill(boosts, 1);
        for (int col = 0; col < a.cols(); col++) {
            for (int lane = 0; lane < count; lane++) {
                permutations[lane * a.cols() + col] = col;
            }
        }
        for (int k = 0; k < Math.min(a.rows(), a.cols()); k++) {
            do {
                for (int col = k; col < a.cols(); col += TILE) {
                    measureTile(k, col);
                }
                chooseColumn(k);
            } while (boostTinyLanes(count));
            for (int lane = 0; lane < count; lane++) {
                swapColumns(k, (int) chosen[lane], lane);
            }
            if (k < a.rows() - 1) {
                reflectors.reflect(k);
                reflectors.apply(k, a, k + 1);
            }
        }
        System.arraycopy(permutations, 0, permutation.ints(), first * a.cols(), count * a.cols());
    }

    private void measureTile(int k, int col) {
        double[] data = a.data();
        DoubleVector boost = fromArray(LANES, boosts, 0);
        DoubleVector s0 = zero(LANES);
        DoubleVector s1 = s0;
        DoubleVector s2 = s0;
        DoubleVector s3 = s0;
        for (int at = a.at(k, col), end = a.at(a.rows(), col), step = a.rowStep(); at != end; at += step) {
            DoubleVector x0 = boost.mul(fromArray(LANES, data, at));
            DoubleVector x1 = boost.mul(fromArray(LANES, data, at + WIDTH));
            DoubleVector x2 = boost.mul(fromArray(LANES, data, at + 2 * WIDTH));
            DoubleVector x3 = boost.mul(fromArray(LANES, data, at + 3 * WIDTH));
            s0 = x0.fma(x0, s0);
            s1 = x1.fma(x1, s1);
            s2 = x2.fma(x2, s2);
            s3 = x3.fma(x3, s3);
        }
        int out = col * WIDTH;
        s0.intoArray(squares, out);
        s1.intoArray(squares, out + WIDTH);
        s2.intoArray(squares, out + 2 * WIDTH);
        s3.intoArray(squares, out + 3 * WIDTH);
    }

    private void chooseColumn(int k) {
        DoubleVector best = broadcast(LANES, (double) k);
        DoubleVector longest = zero(LANES);
        for (int at = k * WIDTH, end = a.cols() * WIDTH; at != end; at += a.colStep()) {
            DoubleVector square = fromArray(LANES, squares, at);
            VectorMask<Double> longer = square.compare(VectorOperators.GT, longest);
            longest = longest.blend(square, longer);
            best = best.blend(broadcast(LANES, (double) (at / WIDTH)), longer);
        }
        longest.intoArray(largest, 0);
        best.intoArray(chosen, 0);
    }

    /** Returns whether a lane must be measured again, since its squares may have underflowed. Lengths only fall. */
    private boolean boostTinyLanes(int count) {
        boolean any = false;
        for (int lane = 0; lane < count; lane++) {
            if (largest[lane] < HouseholderF64.TINY && boosts[lane] == 1) {
                boosts[lane] = HouseholderF64.BOOST;
                any = true;
            }
        }
        return any;
    }

    private void swapColumns(int k, int other, int lane) {
        double[] data = a.data();
        int across = (other - k) * WIDTH;
        for (int at = a.at(0, k) + lane, end = a.at(a.rows(), k) + lane; at != end; at += a.rowStep()) {
            double entry = data[at];
            data[at] = data[at + across];
            data[at + across] = entry;
        }
        int start = lane * a.cols();
        int displaced = permutations[start + k];
        permutations[start + k] = permutations[start + other];
        permutations[start + other] = displaced;
    }
}
