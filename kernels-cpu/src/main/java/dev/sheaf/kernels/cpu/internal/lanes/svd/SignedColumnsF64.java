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
        double[] data = a.data();
        double[] target = batch.doubles();
        int stride = batch.stride();
        int step = a.rowStep();
        for (int col = 0; col < a.cols(); col++) {
            int top = a.at(0, col);
            int bottom = a.at(a.rows(), col);
            for (int lane = 0, start = first * stride; lane < count; lane++, start += stride) {
                int place = col < ranking.size() ? ranking.place(col, lane) : col;
                if (place < kept) {
                    double sign = signs[col * WIDTH + lane];
                    int out = start + place * vectorStep;
                    for (int in = top + lane, end = bottom + lane; in != end; in += step, out += entryStep) {
                        target[out] = Math.fma(sign, data[in], 0);
                    }
                }
            }
        }
    }
}
