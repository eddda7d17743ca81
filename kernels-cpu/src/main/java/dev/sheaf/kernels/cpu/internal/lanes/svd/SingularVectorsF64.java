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
 * Puts singular vectors in their final order and signs. Each lane has its own order, so sorting and unpacking are one
 * scalar pass.
 */
final class SingularVectorsF64 {
    private final SquareSvdF64 svd;
    private final int order;
    private final PackF64 u;
    private final PackF64 v;

    /** A row with the sign of each column of V, and likewise for U. */
    private final PackF64 signsOfV;

    private final PackF64 signsOfU;

    /** The first columns of U and V belong to the values of {@code svd}. One of the two may have more. */
    SingularVectorsF64(SquareSvdF64 svd, PackF64 u, PackF64 v) {
        this.svd = svd;
        this.order = svd.values().rows();
        this.u = u;
        this.v = v;
        signsOfV = PackF64.dense(1, v.cols());
        signsOfU = PackF64.dense(1, u.cols());
        Arrays.fill(signsOfU.data(), 1);
    }

    /** Writes as many vectors as the outputs have room for. */
    void write(Batch us, Batch vhs, int first, int count) {
        makeLeadingEntriesPositive();
        makeValuesPositive();
        int uCols = us.shape().cols();
        writeColumns(u, signsOfU, uCols, us, first, count, 1, uCols);
        writeColumns(v, signsOfV, vhs.shape().rows(), vhs, first, count, v.rows(), 1);
    }

    private void makeLeadingEntriesPositive() {
        double[] data = v.data();
        int step = v.rowStep();
        DoubleVector one = broadcast(LANES, 1);
        for (int col = 0; col < v.cols(); col++) {
            int top = v.at(0, col);
            int end = v.at(v.rows(), col);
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
                    .intoArray(signsOfV.data(), signsOfV.at(0, col));
        }
    }

    /** A column of U takes the signs of its value and of its column of V. */
    private void makeValuesPositive() {
        PackF64 values = svd.values();
        for (int in = values.at(0, 0), end = values.at(order, 0), at = 0;
                in != end;
                in += values.rowStep(), at += WIDTH) {
            DoubleVector sign = fromArray(LANES, signsOfV.data(), at);
            sign.blend(sign.neg(), fromArray(LANES, values.data(), in).lt(0)).intoArray(signsOfU.data(), at);
        }
    }

    /** Adding zero turns -0 into 0, and so removes the one trace that other lanes leave. */
    private void writeColumns(
            PackF64 a, PackF64 signs, int kept, Batch batch, int first, int count, int vectorStep, int entryStep) {
        double[] data = a.data();
        double[] target = batch.doubles();
        int stride = batch.stride();
        int step = a.rowStep();
        for (int col = 0; col < a.cols(); col++) {
            int top = a.at(0, col);
            int bottom = a.at(a.rows(), col);
            for (int lane = 0, start = first * stride; lane < count; lane++, start += stride) {
                int place = col < order ? svd.place(col, lane) : col;
                if (place < kept) {
                    double sign = signs.data()[col * WIDTH + lane];
                    int out = start + place * vectorStep;
                    for (int in = top + lane, end = bottom + lane; in != end; in += step, out += entryStep) {
                        target[out] = Math.fma(sign, data[in], 0);
                    }
                }
            }
        }
    }
}
