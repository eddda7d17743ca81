package dev.sheaf.kernels.cpu.internal.lanes.eigh;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.qr.ReflectorsC128;
import jdk.incubator.vector.DoubleVector;

/**
 * A = Q T Q^H for a scaled Hermitian A, with T real and tridiagonal, as hetrd. It reads the lower triangle, and T
 * overwrites the real parts of the diagonal and the one below.
 */
final class TridiagonalisationC128 {
    /** A without its first row and column. The reflectors' indices are those of this block. */
    private final PackC128 rest;

    private final int order;
    private final ReflectorsC128 reflectors;
    private final PackC128 v;

    /** A contiguous column that holds A v, and then w. */
    private final PackC128 w;

    /** Prepares to reduce what the tiled pack {@code a} will hold. */
    TridiagonalisationC128(PackC128 a) {
        order = a.rows() - 1;
        rest = a.block(1, 1, order, order);
        reflectors = new ReflectorsC128(a.block(1, 0, order, order));
        v = reflectors.vectors();
        w = PackC128.tiled(1, order).transposed();
    }

    /** H^H A H = A - v w^H - w v^H, where w = tau A v - |tau|^2 (v^H A v) v / 2. */
    void reduce() {
        for (int k = 0; k < order; k++) {
            reflectors.reflect(k);
            for (int row = k; row < order; row++) {
                multiplyRow(k, row);
            }
            makeW(k);
            for (int row = k; row < order; row++) {
                updateRow(k, row);
            }
        }
    }

    /** Q without its first row and column, which are those of the identity. */
    ReflectorsC128 reflectors() {
        return reflectors;
    }

    /** A row of the triangle starts its own entry of A v, and as a conjugated column adds to the entries before it. */
    private void multiplyRow(int k, int row) {
        double[] data = rest.data();
        double[] vectors = v.data();
        double[] sums = w.data();
        int imag = rest.imagStep();
        int inImag = v.imagStep();
        int outImag = w.imagStep();
        int diagonal = rest.at(row, row);
        DoubleVector ownRe = fromArray(LANES, vectors, v.at(row, k));
        DoubleVector ownIm = fromArray(LANES, vectors, v.at(row, k) + inImag);
        DoubleVector minusOwnRe = ownRe.neg();
        DoubleVector reRe = fromArray(LANES, data, diagonal).mul(ownRe);
        DoubleVector reIm = fromArray(LANES, data, diagonal).mul(ownIm);
        DoubleVector imRe = zero(LANES);
        DoubleVector imIm = zero(LANES);
        int out = w.at(k, 0);
        for (int at = rest.at(row, k), in = v.at(k, k), step = rest.colStep();
                at != diagonal;
                at += step, in += WIDTH, out += WIDTH) {
            DoubleVector re = fromArray(LANES, data, at);
            DoubleVector im = fromArray(LANES, data, at + imag);
            DoubleVector vRe = fromArray(LANES, vectors, in);
            DoubleVector vIm = fromArray(LANES, vectors, in + inImag);
            reRe = re.fma(vRe, reRe);
            reIm = re.fma(vIm, reIm);
            imRe = im.fma(vRe, imRe);
            imIm = im.fma(vIm, imIm);
            im.fma(ownIm, re.fma(ownRe, fromArray(LANES, sums, out))).intoArray(sums, out);
            im.fma(minusOwnRe, re.fma(ownIm, fromArray(LANES, sums, out + outImag)))
                    .intoArray(sums, out + outImag);
        }
        zero(LANES).add(reRe).sub(imIm).intoArray(sums, out);
        zero(LANES).add(reIm).add(imRe).intoArray(sums, out + outImag);
    }

    private void makeW(int k) {
        double[] vectors = v.data();
        double[] data = w.data();
        int imag = w.imagStep();
        int inImag = v.imagStep();
        int top = w.at(k, 0);
        int end = w.at(order, 0);
        int step = w.rowStep();
        DoubleVector form = zero(LANES);
        for (int at = top, in = v.at(k, k); at != end; at += step, in += WIDTH) {
            DoubleVector term = fromArray(LANES, vectors, in).mul(fromArray(LANES, data, at));
            form = fromArray(LANES, vectors, in + inImag)
                    .fma(fromArray(LANES, data, at + imag), term)
                    .add(form);
        }
        PackC128 tau = reflectors.tau();
        DoubleVector tauRe = fromArray(LANES, tau.data(), tau.at(0, k));
        DoubleVector tauIm = fromArray(LANES, tau.data(), tau.im().at(0, k));
        DoubleVector minusTauIm = tauIm.neg();
        DoubleVector share = tauRe.fma(tauRe, tauIm.mul(tauIm)).mul(form).mul((double) -1 / 2);
        for (int at = top, in = v.at(k, k); at != end; at += step, in += WIDTH) {
            DoubleVector re = fromArray(LANES, data, at);
            DoubleVector im = fromArray(LANES, data, at + imag);
            share.fma(fromArray(LANES, vectors, in), tauRe.fma(re, minusTauIm.mul(im)))
                    .intoArray(data, at);
            share.fma(fromArray(LANES, vectors, in + inImag), tauRe.fma(im, tauIm.mul(re)))
                    .intoArray(data, at + imag);
        }
    }

    /** A[row, j] -= v[row] conj(w[j]) + w[row] conj(v[j]), up to the diagonal. */
    private void updateRow(int k, int row) {
        double[] data = rest.data();
        double[] vectors = v.data();
        double[] others = w.data();
        int imag = rest.imagStep();
        int vImag = v.imagStep();
        int wImag = w.imagStep();
        DoubleVector ownVRe = fromArray(LANES, vectors, v.at(row, k));
        DoubleVector ownWRe = fromArray(LANES, others, w.at(row, 0));
        DoubleVector minusVRe = ownVRe.neg();
        DoubleVector minusWRe = ownWRe.neg();
        DoubleVector minusVIm = fromArray(LANES, vectors, v.at(row, k) + vImag).neg();
        DoubleVector minusWIm = fromArray(LANES, others, w.at(row, 0) + wImag).neg();
        int inV = v.at(k, k);
        int inW = w.at(k, 0);
        for (int at = rest.at(row, k), end = rest.at(row, row + 1), step = rest.colStep();
                at != end;
                at += step, inV += WIDTH, inW += WIDTH) {
            DoubleVector vRe = fromArray(LANES, vectors, inV);
            DoubleVector vIm = fromArray(LANES, vectors, inV + vImag);
            DoubleVector wRe = fromArray(LANES, others, inW);
            DoubleVector wIm = fromArray(LANES, others, inW + wImag);
            DoubleVector re = minusVIm.fma(wIm, minusVRe.fma(wRe, fromArray(LANES, data, at)));
            DoubleVector im = ownVRe.fma(wIm, minusVIm.fma(wRe, fromArray(LANES, data, at + imag)));
            minusWIm.fma(vIm, minusWRe.fma(vRe, re)).intoArray(data, at);
            ownWRe.fma(vIm, minusWIm.fma(vRe, im)).intoArray(data, at + imag);
        }
    }
}
