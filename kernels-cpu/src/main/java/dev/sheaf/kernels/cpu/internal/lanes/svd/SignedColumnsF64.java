package dev.sheaf.kernels.cpu.internal.lanes.svd;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.ops.Svd;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;

/**
 * Singular vectors or eigenvectors on their way out. Each lane has its own order, so sorting, signing and unpacking are
 * one scalar pass.
 */
public final class SignedColumnsF64 {
    /** The lanes that share one loop down a column. */
    private static final int GROUP = 4;

    /** The sign of each column, a vector each. They start as ones. */
    final double[] signs;

    private final PackF64 a;
    private final RankingF64 ranking;

    /** The first columns of {@code a} follow the ranking, and any others keep their places. */
    public SignedColumnsF64(PackF64 a, RankingF64 ranking) {
        this.a = a;
        this.ranking = ranking;
        signs = new double[a.cols() * WIDTH];
        Arrays.fill(signs, 1);
    }

    /** Chooses each sign so that the first entry of nearly the largest magnitude is positive. */
    public void makeLeadingEntriesPositive() {
        double[] data = a.data();
        int step = a.rowStep();
        DoubleVector one = broadcast(LANES, 1);
        for (int col = 0; col < a.cols(); col++) {
            int top = a.at(0, col);
            int end = a.at(a.rows(), col);
            DoubleVector largest = zero(LANES);
            for (int at = top; at != end; at += step) {
                DoubleVector magnitude = fromArray(LANES, data, at).abs();
                largest = magnitude.blend(largest, magnitude.lt(largest));
            }
            DoubleVector threshold = largest.mul((double) Svd.SIGN_THRESHOLD);
            DoubleVector leading = one;
            for (int at = end; at != top; at -= step) {
                DoubleVector x = fromArray(LANES, data, at - step);
                leading = x.blend(leading, x.abs().lt(threshold));
            }
            one.blend(one.neg(), zero(LANES).compare(VectorOperators.GT, leading))
                    .intoArray(signs, col * WIDTH);
        }
    }

    /** Writes as many vectors as the batch has columns. */
    public void writeAsColumns(Batch batch, int first, int count) {
        write(batch.shape().cols(), batch, first, count, 1, batch.shape().cols());
    }

    /** Writes as many vectors as the batch has rows. */
    void writeAsRows(Batch batch, int first, int count) {
        write(batch.shape().rows(), batch, first, count, a.rows(), 1);
    }

    /** Adding zero turns -0 into 0, and so removes the one trace that other lanes leave. */
    private void write(int kept, Batch batch, int first, int count, int vectorStep, int entryStep) {
        if (kept < a.cols() || count % GROUP != 0) {
            writeLaneByLane(kept, batch, first, count, vectorStep, entryStep);
            return;
        }
        for (int col = 0; col < a.cols(); col++) {
            for (int lane = 0; lane < count; lane += GROUP) {
                writeGroup(col, lane, batch, first + lane, vectorStep, entryStep);
            }
        }
    }

    private void writeGroup(int col, int lane, Batch batch, int matrix, int vectorStep, int entryStep) {
        double[] data = a.data();
        double[] target = batch.doubles();
        int stride = batch.stride();
        int out0 = matrix * stride + place(col, lane) * vectorStep;
        int out1 = (matrix + 1) * stride + place(col, lane + 1) * vectorStep;
        int out2 = (matrix + 2) * stride + place(col, lane + 2) * vectorStep;
        int out3 = (matrix + 3) * stride + place(col, lane + 3) * vectorStep;
        int at = col * WIDTH + lane;
        double sign0 = signs[at];
        double sign1 = signs[at + 1];
        double sign2 = signs[at + 2];
        double sign3 = signs[at + 3];
        for (int in = a.at(0, col) + lane, end = a.at(a.rows(), col) + lane, step = a.rowStep();
                in != end;
                in += step) {
            double x0 = sign0 * data[in] + 0;
            double x3 = sign3 * data[in + 3] + 0;
            double x1 = sign1 * data[in + 1] + 0;
            double x2 = sign2 * data[in + 2] + 0;
            target[out0] = x0;
            target[out1] = x1;
            target[out2] = x2;
            target[out3] = x3;
            out0 += entryStep;
            out1 += entryStep;
            out2 += entryStep;
            out3 += entryStep;
        }
    }

    private int place(int col, int lane) {
        return col < ranking.size() ? ranking.place(col, lane) : col;
    }

    private void writeLaneByLane(int kept, Batch batch, int first, int count, int vectorStep, int entryStep) {
        double[] data = a.data();
        double[] target = batch.doubles();
        int stride = batch.stride();
        int step = a.rowStep();
        for (int col = 0; col < a.cols(); col++) {
            int top = a.at(0, col);
            int bottom = a.at(a.rows(), col);
            for (int lane = 0, start = first * stride; lane < count; lane++, start += stride) {
                int place = place(col, lane);
                if (place < kept) {
                    double sign = signs[col * WIDTH + lane];
                    int out = start + place * vectorStep;
                    for (int in = top + lane, end = bottom + lane; in != end; in += step, out += entryStep) {
                        target[out] = sign * data[in] + 0;
                    }
                }
            }
        }
    }
}
