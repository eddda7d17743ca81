package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;

/**
 * The reciprocals of a diagonal, to divide by. 1 / p may be out of range, so it is kept as two factors: s and conj(s p) /
 * |s p|^2, where the power of two s brings p near 1. Zero counts as 1.
 */
public final class ReciprocalsC128 {
    private final PackC128 a;

    /** A row for each entry: s, then the parts of the other factor. */
    private final PackF64 factors;

    /** Room for the diagonal of what {@code a} will hold. */
    public ReciprocalsC128(PackC128 a) {
        this.a = a;
        factors = PackF64.dense(Math.min(a.rows(), a.cols()), 3);
    }

    /** Finds the reciprocal of diagonal entry k. */
    public void invert(int k) {
        DoubleVector one = broadcast(LANES, 1);
        DoubleVector original = fromArray(LANES, a.data(), a.at(k, k));
        DoubleVector im = fromArray(LANES, a.data(), a.im().at(k, k));
        DoubleVector re = original.blend(one, original.abs().add(im.abs()).eq(0));
        IntVector field = broadcast(LANES, Double.POSITIVE_INFINITY).reinterpretAsInts();
        IntVector power = re.reinterpretAsInts()
                .and(field)
                .max(im.reinterpretAsInts().and(field))
                .max(broadcast(LANES, Double.MIN_NORMAL).reinterpretAsInts());
        DoubleVector scale = one.div(power.reinterpretAsDoubles());
        DoubleVector scaledRe = re.mul(scale);
        DoubleVector scaledIm = im.mul(scale);
        DoubleVector square = scaledRe.fma(scaledRe, scaledIm.mul(scaledIm));
        int out = factors.at(k, 0);
        scaledIm.neg().div(square).intoArray(factors.data(), out + 2 * WIDTH);
        scaledRe.div(square).intoArray(factors.data(), out + WIDTH);
        scale.intoArray(factors.data(), out);
    }

    /** Divides row k of X by diagonal entry k, from a column on. */
    public void divideRow(PackC128 x, int k, int fromCol) {
        double[] data = x.data();
        int imag = x.imagStep();
        int in = factors.at(k, 0);
        DoubleVector fIm = fromArray(LANES, factors.data(), in + 2 * WIDTH);
        DoubleVector fRe = fromArray(LANES, factors.data(), in + WIDTH);
        DoubleVector scale = fromArray(LANES, factors.data(), in);
        DoubleVector minusFIm = fIm.neg();
        for (int at = x.at(k, fromCol), end = x.at(k, x.cols()), step = x.colStep(); at != end; at += step) {
            DoubleVector re = fromArray(LANES, data, at).mul(scale);
            DoubleVector im = fromArray(LANES, data, at + imag).mul(scale);
            re.fma(fRe, im.mul(minusFIm)).intoArray(data, at);
            im.fma(fRe, re.mul(fIm)).intoArray(data, at + imag);
        }
    }
}
