package dev.sheaf.kernels.cpu.internal.lanes.product;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.ops.Matmul;
import dev.sheaf.kernels.ops.Transpose;
import jdk.incubator.vector.DoubleVector;

/**
 * Multiplies with one complex pair in each lane. One real product, of L's parts stacked and R's side by side, gives all
 * four products of parts, and the conjugates only change the signs with which those are added.
 */
final class PackMultiplierC128 implements MultiplierF64 {
    /** L R is the product or its transpose, whichever is not tall. */
    private final PackF64 left;

    private final PackF64 right;
    private final PackF64 products;

    /** L Re R, which becomes L R, and L Im R. */
    private final PackC128 withRe;

    private final PackC128 withIm;
    private final double signOfLeft;
    private final double signOfRight;
    private final PackingF64 inputOfA;
    private final PackingF64 inputOfB;
    private final PackingF64 output;

    /** The shapes are those of op(A) and op(B). */
    PackMultiplierC128(Matmul matmul, Shape a, Shape b) {
        boolean turned = a.rows() > b.cols();
        int rows = Math.min(a.rows(), b.cols());
        int cols = Math.max(a.rows(), b.cols());
        PackC128 l = PackC128.tiled(rows, a.cols());
        left = l.stacked();
        right = PackF64.tiled(a.cols(), 2 * cols);
        PackC128 r = new PackC128(right.block(0, 0, a.cols(), cols), right.block(0, cols, a.cols(), cols));
        PackC128 both = PackC128.tiled(rows, 2 * cols);
        products = both.stacked();
        withRe = both.block(0, 0, rows, cols);
        withIm = both.block(0, cols, rows, cols);
        signOfLeft = imaginarySign(turned ? matmul.transposeB() : matmul.transposeA());
        signOfRight = imaginarySign(turned ? matmul.transposeA() : matmul.transposeB());
        inputOfA = packing(turned ? r : l, turned == (matmul.transposeA() == Transpose.NONE));
        inputOfB = packing(turned ? l : r, turned == (matmul.transposeB() == Transpose.NONE));
        output = packing(withRe, turned);
    }

    static int imaginarySign(Transpose transpose) {
        return transpose == Transpose.H ? -1 : 1;
    }

    @Override
    public void multiply(Batch a, Batch b, Batch product, int first, int count) {
        inputOfA.pack(a, first, count);
        inputOfB.pack(b, first, count);
        PackMultiplierF64.multiply(left, right, products);
        for (int row = 0; row < withRe.rows(); row++) {
            addParts(row);
        }
        output.unpack(product, first, count);
    }

    private static PackingF64 packing(PackC128 pack, boolean transposed) {
        return (transposed ? pack.transposed() : pack).packing();
    }

    private void addParts(int row) {
        double[] data = products.data();
        int imag = withRe.imagStep();
        DoubleVector ofLeft = broadcast(LANES, signOfLeft);
        DoubleVector ofRight = broadcast(LANES, signOfRight);
        DoubleVector ofBoth = ofLeft.mul(ofRight).neg();
        for (int at = withRe.at(row, 0), in = withIm.at(row, 0), end = in, step = withRe.colStep();
                at != end;
                at += step, in += step) {
            DoubleVector re = ofBoth.fma(fromArray(LANES, data, in + imag), fromArray(LANES, data, at));
            DoubleVector im = ofLeft.fma(fromArray(LANES, data, at + imag), ofRight.mul(fromArray(LANES, data, in)));
            re.intoArray(data, at);
            im.intoArray(data, at + imag);
        }
    }
}
