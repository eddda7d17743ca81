package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;

/**
 * Complex products, in any layouts. They take two columns at a time, which makes as many
 * independent sums as a real tile. A last row or column with no partner stands in for it, and is written twice with the
 * same value.
 */
public final class ProductsC128 {
    private ProductsC128() {}

    /** {@code C -= A B}. */
    public static void subtractProduct(PackC128 c, PackC128 a, PackC128 b) {
        for (int col = 0; col < c.cols(); col += 2) {
            for (int row = 0; row < c.rows(); row += 2) {
                subtractFromBlock(c, a, b, row, col, a.cols());
            }
        }
    }

    /** {@code C -= A[:, :depth] B[:depth, :]} on the 2x2 block of C that starts at an entry. */
    public static void subtractFromBlock(PackC128 c, PackC128 a, PackC128 b, int row, int col, int depth) {
        double[] left = a.data();
        double[] right = b.data();
        double[] target = c.data();
        int down = Math.min(1, c.rows() - 1 - row);
        int across = Math.min(1, c.cols() - 1 - col);
        int upper = c.at(row, col);
        int lower = c.at(row + down, col);
        int second = across * c.colStep();
        int imag = c.imagStep();
        DoubleVector re00 = fromArray(LANES, target, upper);
        DoubleVector im00 = fromArray(LANES, target, upper + imag);
        DoubleVector re01 = fromArray(LANES, target, upper + second);
        DoubleVector im01 = fromArray(LANES, target, upper + second + imag);
        DoubleVector re10 = fromArray(LANES, target, lower);
        DoubleVector im10 = fromArray(LANES, target, lower + imag);
        DoubleVector re11 = fromArray(LANES, target, lower + second);
        DoubleVector im11 = fromArray(LANES, target, lower + second + imag);
        int leftStep = a.colStep();
        int leftImag = a.imagStep();
        int leftDown = down * a.rowStep();
        int rightStep = b.rowStep();
        int rightImag = b.imagStep();
        int rightAcross = across * b.colStep();
        for (int in = a.at(row, 0), at = b.at(0, col), end = b.at(depth, col);
                at != end;
                in += leftStep, at += rightStep) {
            DoubleVector bRe0 = fromArray(LANES, right, at);
            DoubleVector bIm0 = fromArray(LANES, right, at + rightImag);
            DoubleVector bRe1 = fromArray(LANES, right, at + rightAcross);
            DoubleVector bIm1 = fromArray(LANES, right, at + rightAcross + rightImag);
            DoubleVector minusRe = fromArray(LANES, left, in).neg();
            DoubleVector im = fromArray(LANES, left, in + leftImag);
            DoubleVector minusIm = im.neg();
            re00 = im.fma(bIm0, minusRe.fma(bRe0, re00));
            re01 = im.fma(bIm1, minusRe.fma(bRe1, re01));
            im00 = minusIm.fma(bRe0, minusRe.fma(bIm0, im00));
            im01 = minusIm.fma(bRe1, minusRe.fma(bIm1, im01));
            minusRe = fromArray(LANES, left, in + leftDown).neg();
            im = fromArray(LANES, left, in + leftDown + leftImag);
            minusIm = im.neg();
            re10 = im.fma(bIm0, minusRe.fma(bRe0, re10));
            re11 = im.fma(bIm1, minusRe.fma(bRe1, re11));
            im10 = minusIm.fma(bRe0, minusRe.fma(bIm0, im10));
            im11 = minusIm.fma(bRe1, minusRe.fma(bIm1, im11));
        }
        re00.intoArray(target, upper);
        im00.intoArray(target, upper + imag);
        re01.intoArray(target, upper + second);
        im01.intoArray(target, upper + second + imag);
        re10.intoArray(target, lower);
        im10.intoArray(target, lower + imag);
        re11.intoArray(target, lower + second);
        im11.intoArray(target, lower + second + imag);
    }

    /** {@code X[k + 1, from:to] -= L[k + 1, k] X[k, from:to]}: what a block's lower row still needs from its upper. */
    public static void subtractFromNextRow(PackC128 x, PackC128 l, int k, int from, int to) {
        double[] data = x.data();
        int imag = x.imagStep();
        int up = x.rowStep();
        DoubleVector minusRe = fromArray(LANES, l.data(), l.at(k + 1, k)).neg();
        DoubleVector im = fromArray(LANES, l.data(), l.im().at(k + 1, k));
        DoubleVector minusIm = im.neg();
        for (int at = x.at(k + 1, from), end = x.at(k + 1, to), step = x.colStep(); at != end; at += step) {
            DoubleVector aboveRe = fromArray(LANES, data, at - up);
            DoubleVector aboveIm = fromArray(LANES, data, at - up + imag);
            DoubleVector restRe = aboveIm.fma(im, aboveRe.fma(minusRe, fromArray(LANES, data, at)));
            DoubleVector restIm = aboveIm.fma(minusRe, aboveRe.fma(minusIm, fromArray(LANES, data, at + imag)));
            restRe.intoArray(data, at);
            restIm.intoArray(data, at + imag);
        }
    }
}
