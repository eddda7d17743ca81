package dev.sheaf.kernels.cpu.internal.lanes.qr;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import jdk.incubator.vector.DoubleVector;

/**
 * The Householder reflectors H_k = I - tau_k v_k v_k^H whose adjoints take the columns of a scaled pack to an upper
 * triangle with a real diagonal, with LAPACK's signs. v_k is zero above row k and one at row k, and Q is H_0 H_1 ...
 *
 * <p>They are applied to the first rows of a pack or its transpose, two columns at a time so that those stay in the L1
 * cache. Pairs are counted from the right, which leaves a lone column where the work is least.
 */
public final class ReflectorsC128 {
    private final PackC128 a;
    private final int count;
    private final PackC128 v;
    private final PackC128 tau;
    private final HouseholderF64 householder = new HouseholderF64();
    private final PairReflectionC128 pairs;

    /** Room for the reflectors of what {@code a} will hold. */
    public ReflectorsC128(PackC128 a) {
        this.a = a;
        count = Math.min(a.rows(), a.cols());
        v = PackC128.tiled(count, a.rows()).transposed();
        v.setIdentity();
        tau = PackC128.dense(1, count);
        pairs = new PairReflectionC128(v, tau);
    }

    /** The vectors, as contiguous columns. */
    public PackC128 vectors() {
        return v;
    }

    /** The scalar factors, as a row. */
    public PackC128 tau() {
        return tau;
    }

    /** Overwrites the upper triangle with R, as geqrf. What is left below it means nothing. */
    public void factor() {
        for (int second = 1 - a.cols() % 2; second < a.cols(); second += 2) {
            int first = Math.max(0, second - 1);
            for (int k = 0; k < Math.min(first, count); k++) {
                pairs.apply(k, true, a, first, second);
            }
            for (int k = first; k < Math.min(second + 1, count); k++) {
                reflect(k);
                if (k < second) {
                    pairs.apply(k, true, a, second, second);
                }
            }
        }
    }

    /** Overwrites C with Q C, as unmqr. */
    public void multiply(PackC128 c) {
        multiply(c, false);
    }

    /** Turns the first columns of the identity into those of Q, as ungqr. H_k leaves the columns before k alone. */
    public void accumulate(PackC128 q) {
        multiply(q, true);
    }

    /** Overwrites C with Q^H C. */
    public void multiplyByAdjoint(PackC128 c) {
        for (int second = c.cols() - 1; second >= 0; second -= 2) {
            for (int k = 0; k < count; k++) {
                pairs.apply(k, true, c, Math.max(0, second - 1), second);
            }
        }
    }

    /** Overwrites C with conj(Q) C. */
    public void multiplyByConjugate(PackC128 c) {
        c.conjugate();
        multiply(c);
        c.conjugate();
    }

    /** One step on its own: makes H_k and puts beta on the diagonal. */
    public void reflect(int k) {
        double[] data = a.data();
        int head = a.at(k, k);
        int end = a.at(a.rows(), k);
        householder.clear();
        householder.add(data, head + a.rowStep(), end, a.rowStep());
        householder.add(data, head + a.imagStep(), end + a.imagStep(), a.rowStep());
        householder.choose(data, head, tau.data(), tau.at(0, k));
        makeComplex(k);
    }

    /** Applies the adjoint of H_k to the columns after k. */
    public void updateRest(int k) {
        for (int second = a.cols() - 1; second > k; second -= 2) {
            pairs.apply(k, true, a, Math.max(k + 1, second - 1), second);
        }
    }

    private void multiply(PackC128 c, boolean identity) {
        for (int second = c.cols() - 1; second >= 0; second -= 2) {
            for (int k = identity ? Math.min(second, count - 1) : count - 1; k >= 0; k--) {
                pairs.apply(k, false, c, Math.max(0, second - 1), second);
            }
        }
    }

    /**
     * The real reflector of all the parts, led by Re alpha, has the right beta. With t = Im alpha / (Re alpha - beta),
     * which is at most 1 in magnitude, tau is the real one times 1 + i t, and v is the real one over 1 + i t.
     */
    private void makeComplex(int k) {
        double[] data = a.data();
        double[] vectors = v.data();
        int head = a.at(k, k);
        int imag = a.imagStep();
        int outImag = v.imagStep();
        DoubleVector boost = fromArray(LANES, householder.factors, 0);
        DoubleVector factor = fromArray(LANES, householder.factors, WIDTH);
        DoubleVector t = fromArray(LANES, data, head + imag).mul(boost).mul(factor);
        DoubleVector fRe = factor.div(t.fma(t, broadcast(LANES, 1)));
        DoubleVector minusFIm = fRe.mul(t);
        DoubleVector fIm = minusFIm.neg();
        fromArray(LANES, tau.data(), tau.at(0, k))
                .mul(t)
                .intoArray(tau.data(), tau.im().at(0, k));
        fromArray(LANES, householder.beta, 0).intoArray(data, head);
        zero(LANES).intoArray(data, head + imag);
        for (int step = a.rowStep(), at = head + step, end = a.at(a.rows(), k), out = v.at(k + 1, k);
                at != end;
                at += step, out += WIDTH) {
            DoubleVector re = fromArray(LANES, data, at).mul(boost);
            DoubleVector im = fromArray(LANES, data, at + imag).mul(boost);
            re.fma(fRe, im.mul(minusFIm)).intoArray(vectors, out);
            im.fma(fRe, re.mul(fIm)).intoArray(vectors, out + outImag);
        }
    }
}
