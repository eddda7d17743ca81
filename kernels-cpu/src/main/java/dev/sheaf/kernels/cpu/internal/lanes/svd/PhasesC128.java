package dev.sheaf.kernels.cpu.internal.lanes.svd;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.ops.Svd;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;

/** Fixes the free phase of unit vectors: in each, the first entry near the largest becomes real and positive. */
public final class PhasesC128 {
    private static final double SQUARED_THRESHOLD = (double) (Svd.SIGN_THRESHOLD * Svd.SIGN_THRESHOLD);

    private static final PackC128 NO_VECTORS = PackC128.dense(0, 0);

    /** The real and the imaginary part of a column's leading entry. */
    private final double[] lead = new double[2 * WIDTH];

    /** Turns each column of V. */
    public void normalise(PackC128 v) {
        normalise(v, NO_VECTORS);
    }

    /** Turns each column of V. The same column of U, if there is one, turns the other way, which keeps U V^T. */
    void normalise(PackC128 v, PackC128 u) {
        for (int col = 0; col < v.cols(); col++) {
            findLead(v, col);
            turn(v, col, -1);
            if (col < u.cols()) {
                turn(u, col, 1);
            }
        }
    }

    private void findLead(PackC128 v, int col) {
        double[] data = v.data();
        int step = v.rowStep();
        int imag = v.imagStep();
        int top = v.at(0, col);
        int end = v.at(v.rows(), col);
        DoubleVector largest = zero(LANES);
        for (int at = top; at != end; at += step) {
            DoubleVector re = fromArray(LANES, data, at);
            DoubleVector im = fromArray(LANES, data, at + imag);
            DoubleVector square = re.fma(re, im.mul(im));
            largest = square.blend(largest, square.lt(largest));
        }
        DoubleVector threshold = broadcast(LANES, SQUARED_THRESHOLD).mul(largest);
        DoubleVector leadRe = zero(LANES);
        DoubleVector leadIm = zero(LANES);
        for (int at = end; at != top; at -= step) {
            DoubleVector re = fromArray(LANES, data, at - step);
            DoubleVector im = fromArray(LANES, data, at - step + imag);
            VectorMask<Double> small = re.fma(re, im.mul(im)).lt(threshold);
            leadRe = re.blend(leadRe, small);
            leadIm = im.blend(leadIm, small);
        }
        leadIm.intoArray(lead, WIDTH);
        leadRe.intoArray(lead, 0);
    }

    /**
     * Multiplies by the lead or its conjugate, and only then divides by its magnitude: with no FMA, the lead's own
     * imaginary part cancels exactly. Adding zero turns -0 into 0, and so removes the one trace that other lanes leave.
     */
    private void turn(PackC128 a, int col, double direction) {
        double[] data = a.data();
        int imag = a.imagStep();
        DoubleVector zero = zero(LANES);
        DoubleVector leadIm = fromArray(LANES, lead, WIDTH).mul(direction);
        DoubleVector leadRe = fromArray(LANES, lead, 0);
        DoubleVector inverse =
                broadcast(LANES, 1).div(leadRe.fma(leadRe, leadIm.mul(leadIm)).sqrt());
        for (int at = a.at(0, col), end = a.at(a.rows(), col), step = a.rowStep(); at != end; at += step) {
            DoubleVector re = fromArray(LANES, data, at);
            DoubleVector im = fromArray(LANES, data, at + imag);
            re.mul(leadRe).sub(im.mul(leadIm)).fma(inverse, zero).intoArray(data, at);
            re.mul(leadIm).add(im.mul(leadRe)).fma(inverse, zero).intoArray(data, at + imag);
        }
    }
}
