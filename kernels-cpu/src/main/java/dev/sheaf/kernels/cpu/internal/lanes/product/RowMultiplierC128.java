package dev.sheaf.kernels.cpu.internal.lanes.product;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.ops.Matmul;
import dev.sheaf.kernels.ops.Transpose;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorShuffle;

/**
 * Multiplies one complex pair at a time where it lies, with vectors along the rows of B and its parts side by side. An
 * entry of A gives two real factors, and the sums (Re A) B and (Im A) B meet only at the end. The last blocks overlap
 * their neighbours, and write the same values again.
 */
final class RowMultiplierC128 implements MultiplierF64 {
    /** It shuffles ints, since on NEON JDK 17 compiles no shuffle of two doubles. */
    private static final VectorShuffle<Integer> SWAP_PARTS =
            VectorShuffle.fromOp(LANES.withLanes(int.class), at -> at ^ (Double.BYTES / Integer.BYTES));

    private final int rows;
    private final int inner;

    /** The numbers in a row of op(B), which is twice its entries. */
    private final int width;

    /** The distances between the entries of op(A). */
    private final int rowStep;

    private final int colStep;

    /** The signs of (Re A) B, then those of (Im A) B with its parts swapped. */
    private final double[] signs = new double[2 * WIDTH];

    /** Room for op(B) if that is a transpose, and else empty. */
    private final double[] transposed;

    /** The shapes are those of op(A) and op(B). */
    RowMultiplierC128(Matmul matmul, Shape a, Shape b) {
        rows = a.rows();
        inner = a.cols();
        width = 2 * b.cols();
        boolean plain = matmul.transposeA() == Transpose.NONE;
        rowStep = 2 * (plain ? inner : 1);
        colStep = 2 * (plain ? 1 : rows);
        transposed = new double[matmul.transposeB() == Transpose.NONE ? 0 : inner * width];
        int signOfA = PackMultiplierC128.imaginarySign(matmul.transposeA());
        int signOfB = PackMultiplierC128.imaginarySign(matmul.transposeB());
        for (int lane = 0; lane < WIDTH; lane += 2) {
            signs[lane] = 1;
            signs[lane + 1] = signOfB;
            signs[WIDTH + lane] = -signOfA * signOfB;
            signs[WIDTH + lane + 1] = signOfA;
        }
    }

    /** Whether a row of the product fills a vector. */
    static boolean takes(Shape b) {
        return 2 * b.cols() >= WIDTH;
    }

    @Override
    public void multiply(Batch a, Batch b, Batch product, int first, int count) {
        boolean copies = transposed.length > 0;
        double[] left = a.doubles();
        double[] right = copies ? transposed : b.doubles();
        double[] target = product.doubles();
        for (int matrix = first; matrix < first + count; matrix++) {
            int startOfB = b.start(matrix);
            if (copies) {
                transpose(b.doubles(), startOfB);
            }
            multiplyOne(left, a.start(matrix), right, copies ? 0 : startOfB, target, matrix * rows * width);
        }
    }

    private void transpose(double[] source, int from) {
        for (int col = 0, in = from; col < width; col += 2) {
            for (int out = col; out < transposed.length; out += width, in += 2) {
                transposed[out] = source[in];
                transposed[out + 1] = source[in + 1];
            }
        }
    }

    /** A block of the product has two rows of two vectors. Its eight sums hide the latency of the FMA. */
    private void multiplyOne(double[] a, int startOfA, double[] b, int startOfB, double[] product, int start) {
        int partner = Math.min(1, rows - 1);
        int lastRow = rows - 1 - partner;
        int second = Math.min(WIDTH, width - WIDTH);
        int lastCol = width - WIDTH - second;
        int down = partner * rowStep;
        int row = 0;
        int col = 0;
        while (true) {
            DoubleVector reX0 = zero(LANES);
            DoubleVector imX0 = reX0;
            DoubleVector reX1 = reX0;
            DoubleVector imX1 = reX0;
            DoubleVector reY0 = reX0;
            DoubleVector imY0 = reX0;
            DoubleVector reY1 = reX0;
            DoubleVector imY1 = reX0;
            for (int in = startOfA + row * rowStep, at = startOfB + col, end = at + inner * width;
                    at != end;
                    in += colStep, at += width) {
                DoubleVector forX = fromArray(LANES, b, at);
                DoubleVector forY = fromArray(LANES, b, at + second);
                DoubleVector re0 = broadcast(LANES, a[in]);
                reX0 = re0.fma(forX, reX0);
                reY0 = re0.fma(forY, reY0);
                DoubleVector im0 = broadcast(LANES, a[in + 1]);
                imX0 = im0.fma(forX, imX0);
                imY0 = im0.fma(forY, imY0);
                DoubleVector re1 = broadcast(LANES, a[in + down]);
                reX1 = re1.fma(forX, reX1);
                reY1 = re1.fma(forY, reY1);
                DoubleVector im1 = broadcast(LANES, a[in + down + 1]);
                imX1 = im1.fma(forX, imX1);
                imY1 = im1.fma(forY, imY1);
            }
            int upper = start + row * width + col;
            int lower = upper + partner * width;
            DoubleVector imSigns = fromArray(LANES, signs, WIDTH);
            DoubleVector reSigns = fromArray(LANES, signs, 0);
            imSigns.fma(swapParts(imX0), reSigns.mul(reX0)).intoArray(product, upper);
            imSigns.fma(swapParts(imY0), reSigns.mul(reY0)).intoArray(product, upper + second);
            imSigns.fma(swapParts(imX1), reSigns.mul(reX1)).intoArray(product, lower);
            imSigns.fma(swapParts(imY1), reSigns.mul(reY1)).intoArray(product, lower + second);
            if (col < lastCol) {
                col = Math.min(col + 2 * WIDTH, lastCol);
            } else if (row < lastRow) {
                col = 0;
                row = Math.min(row + 2, lastRow);
            } else {
                return;
            }
        }
    }

    private static DoubleVector swapParts(DoubleVector entries) {
        return entries.reinterpretAsInts().rearrange(SWAP_PARTS).reinterpretAsDoubles();
    }
}
