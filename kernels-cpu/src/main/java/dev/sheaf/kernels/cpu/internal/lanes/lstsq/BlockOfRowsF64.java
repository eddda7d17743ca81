package dev.sheaf.kernels.cpu.internal.lanes.lstsq;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.VectorRunsF64;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Runs;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;

/** Consecutive rows of one matrix, column by column, with vectors down the columns. */
final class BlockOfRowsF64 {
    /** Sixteen columns of doubles then fit the L1 cache. */
    static final int ROWS = 256;

    /** From column to column. It is a constant, so that a tile shares its bounds checks. */
    static final int STRIDE = ROWS + 16;

    final double[] data;
    final int origin;
    private final int cols;
    private final Runs runs = VectorRunsF64.atOnce();
    private final double[] sums = new double[TILE * WIDTH];

    /** The rows in use, with zeros up to a whole tile of vectors. */
    private int length;

    /** A tile may hang over the last column, and finds zeros there. */
    BlockOfRowsF64(int cols) {
        this.cols = cols;
        PackF64 room = PackF64.tiled(1, (cols + TILE - 1) * STRIDE / WIDTH);
        data = room.data();
        origin = room.origin();
    }

    /** Takes the rows from {@code top} on, as many as fit. */
    void load(Batch batch, int matrix, int top) {
        int rows = Math.min(ROWS, batch.shape().rows() - top);
        int from = batch.start(matrix) + top * cols;
        if (cols == 1) {
            System.arraycopy(batch.array(), from, data, origin, rows);
        } else {
            runs.transpose(batch.array(), from, cols, data, origin, STRIDE, rows, cols, 1);
        }
        length = (rows + TILE * WIDTH - 1) & -(TILE * WIDTH);
        for (int col = 0; rows < length && col < cols; col++) {
            Arrays.fill(data, at(col) + rows, at(col) + length, 0);
        }
    }

    /** Clears what NaN or infinity may have left past the last column. */
    void clearOverhang() {
        Arrays.fill(data, at(cols), data.length, 0);
    }

    int at(int col) {
        return origin + col * STRIDE;
    }

    /** The products of column {@code u} with a tile of columns. */
    void projectTile(int u, int col, double[] products) {
        DoubleVector s0 = zero(LANES);
        DoubleVector s1 = s0;
        DoubleVector s2 = s0;
        DoubleVector s3 = s0;
        for (int in = at(u), at = at(col), end = at + length; at != end; in += WIDTH, at += WIDTH) {
            DoubleVector x = fromArray(LANES, data, in);
            s0 = x.fma(fromArray(LANES, data, at), s0);
            s3 = x.fma(fromArray(LANES, data, at + 3 * STRIDE), s3);
            s1 = x.fma(fromArray(LANES, data, at + STRIDE), s1);
            s2 = x.fma(fromArray(LANES, data, at + 2 * STRIDE), s2);
        }
        s3.intoArray(sums, 3 * WIDTH);
        s2.intoArray(sums, 2 * WIDTH);
        s1.intoArray(sums, WIDTH);
        s0.intoArray(sums, 0);
        for (int i = 0; i < TILE; i++) {
            products[col + i] = addLanes(i * WIDTH);
        }
    }

    /** Takes from each column of a tile its multiple of column {@code u}. */
    void subtractFromTile(int u, int col, double[] multiples) {
        DoubleVector w0 = broadcast(LANES, -multiples[col]);
        DoubleVector w1 = broadcast(LANES, -multiples[col + 1]);
        DoubleVector w2 = broadcast(LANES, -multiples[col + 2]);
        DoubleVector w3 = broadcast(LANES, -multiples[col + 3]);
        for (int in = at(u), at = at(col), end = at + length; at != end; in += WIDTH, at += WIDTH) {
            DoubleVector x = fromArray(LANES, data, in);
            DoubleVector c0 = x.fma(w0, fromArray(LANES, data, at));
            DoubleVector c3 = x.fma(w3, fromArray(LANES, data, at + 3 * STRIDE));
            DoubleVector c1 = x.fma(w1, fromArray(LANES, data, at + STRIDE));
            DoubleVector c2 = x.fma(w2, fromArray(LANES, data, at + 2 * STRIDE));
            c0.intoArray(data, at);
            c1.intoArray(data, at + STRIDE);
            c2.intoArray(data, at + 2 * STRIDE);
            c3.intoArray(data, at + 3 * STRIDE);
        }
    }

    /** The product of a column with one that starts at {@code from} in another array. */
    double project(double[] other, int from, int col) {
        DoubleVector s0 = zero(LANES);
        DoubleVector s1 = s0;
        DoubleVector s2 = s0;
        DoubleVector s3 = s0;
        for (int in = from, at = at(col), end = at + length; at != end; in += TILE * WIDTH, at += TILE * WIDTH) {
            s0 = fromArray(LANES, other, in).fma(fromArray(LANES, data, at), s0);
            s3 = fromArray(LANES, other, in + 3 * WIDTH).fma(fromArray(LANES, data, at + 3 * WIDTH), s3);
            s1 = fromArray(LANES, other, in + WIDTH).fma(fromArray(LANES, data, at + WIDTH), s1);
            s2 = fromArray(LANES, other, in + 2 * WIDTH).fma(fromArray(LANES, data, at + 2 * WIDTH), s2);
        }
        s0.add(s1).add(s2.add(s3)).intoArray(sums, 0);
        return addLanes(0);
    }

    /** Takes from a column a multiple of one in another array. */
    void subtract(double[] other, int from, int col, double multiple) {
        DoubleVector w = broadcast(LANES, -multiple);
        for (int in = from, at = at(col), end = at + length; at != end; in += 2 * WIDTH, at += 2 * WIDTH) {
            DoubleVector c0 = w.fma(fromArray(LANES, other, in), fromArray(LANES, data, at));
            DoubleVector c1 = w.fma(fromArray(LANES, other, in + WIDTH), fromArray(LANES, data, at + WIDTH));
            c0.intoArray(data, at);
            c1.intoArray(data, at + WIDTH);
        }
    }

    /** The order in which reduceLanes adds may change once a method is compiled. */
    private double addLanes(int first) {
        double total = 0;
        for (int lane = first; lane < first + WIDTH; lane += 2) {
            total += sums[lane] + sums[lane + 1];
        }
        return total;
    }
}
