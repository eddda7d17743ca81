package dev.sheaf.kernels.cpu.internal.lanes.lu;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.sheaf.kernels.cpu.internal.lanes.LanesTuning;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.WholeNumbers;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;

/** Exchanges of rows, in which each lane has its own partner. */
final class RowSwapsF64 {
    private RowSwapsF64() {}

    /** Exchanges row k of a tiled pack with the row, not above it, that vector k of {@code pivotRows} names. */
    static void swap(PackF64 a, int k, double[] pivotRows) {
        if (LanesTuning.swapsByBlending(a.rows() - k - 1, WIDTH)) {
            swapByBlending(a, k, pivotRows);
        } else {
            swapLaneByLane(a, k, pivotRows);
        }
    }

    /** Makes the first {@code count} exchanges in turn. */
    static void swapAll(PackF64 a, int count, double[] pivotRows) {
        if (a.cols() == 1) {
            swapInColumn(a, count, pivotRows);
            return;
        }
        for (int k = 0; k < count; k++) {
            swap(a, k, pivotRows);
        }
    }

    private static void swapInColumn(PackF64 a, int count, double[] pivotRows) {
        double[] data = a.data();
        int step = a.rowStep();
        for (int at = a.origin(), end = a.at(count, 0), in = 0; at != end; at += step, in += WIDTH) {
            for (int lane = 0; lane < WIDTH; lane++) {
                int other = a.origin() + WholeNumbers.toInt(pivotRows[in + lane]) * step + lane;
                double displaced = data[at + lane];
                data[at + lane] = data[other];
                data[other] = displaced;
            }
        }
    }

    private static void swapByBlending(PackF64 a, int k, double[] pivotRows) {
        double[] data = a.data();
        int step = a.rowStep();
        DoubleVector one = broadcast(LANES, 1);
        DoubleVector chosen = fromArray(LANES, pivotRows, k * WIDTH);
        int height = (a.rows() - k) * step;
        for (int top = a.at(k, 0), end = a.at(k, a.cols()), tileStep = TILE * a.colStep(); top < end; top += tileStep) {
            DoubleVector row = broadcast(LANES, (double) k);
            DoubleVector old0 = fromArray(LANES, data, top);
            DoubleVector old1 = fromArray(LANES, data, top + WIDTH);
            DoubleVector old2 = fromArray(LANES, data, top + 2 * WIDTH);
            DoubleVector old3 = fromArray(LANES, data, top + 3 * WIDTH);
            for (int at = top + step; at != top + height; at += step) {
                row = row.add(one);
                DoubleVector x0 = fromArray(LANES, data, at);
                DoubleVector x1 = fromArray(LANES, data, at + WIDTH);
                DoubleVector x2 = fromArray(LANES, data, at + 2 * WIDTH);
                DoubleVector x3 = fromArray(LANES, data, at + 3 * WIDTH);
                VectorMask<Double> swaps = row.eq(chosen);
                DoubleVector y0 = x0.blend(old0, swaps);
                DoubleVector y1 = x1.blend(old1, swaps);
                DoubleVector y2 = x2.blend(old2, swaps);
                DoubleVector y3 = x3.blend(old3, swaps);
                old0 = old0.blend(x0, swaps);
                old1 = old1.blend(x1, swaps);
                old2 = old2.blend(x2, swaps);
                old3 = old3.blend(x3, swaps);
                y0.intoArray(data, at);
                y1.intoArray(data, at + WIDTH);
                y2.intoArray(data, at + 2 * WIDTH);
                y3.intoArray(data, at + 3 * WIDTH);
            }
            old0.intoArray(data, top);
            old1.intoArray(data, top + WIDTH);
            old2.intoArray(data, top + 2 * WIDTH);
            old3.intoArray(data, top + 3 * WIDTH);
        }
    }

    private static void swapLaneByLane(PackF64 a, int k, double[] pivotRows) {
        double[] data = a.data();
        int start = a.at(k, 0);
        int end = a.at(k, a.cols());
        int tileStep = TILE * a.colStep();
        for (int lane = 0; lane < WIDTH; lane++) {
            int other = a.at(WholeNumbers.toInt(pivotRows[k * WIDTH + lane]), 0) + lane;
            for (int at = start + lane; at < end; at += tileStep, other += tileStep) {
                double x0 = data[at];
                double x1 = data[at + WIDTH];
                double x2 = data[at + 2 * WIDTH];
                double x3 = data[at + 3 * WIDTH];
                data[at] = data[other];
                data[at + WIDTH] = data[other + WIDTH];
                data[at + 2 * WIDTH] = data[other + 2 * WIDTH];
                data[at + 3 * WIDTH] = data[other + 3 * WIDTH];
                data[other] = x0;
                data[other + WIDTH] = x1;
                data[other + 2 * WIDTH] = x2;
                data[other + 3 * WIDTH] = x3;
            }
        }
    }
}
