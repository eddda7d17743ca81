package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.fromArray;

import java.util.function.IntPredicate;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;

/** Transposes with one-source shuffles and blends, the two that JDK 17 compiles at every width. */
final class TranspositionF64 {
    private static final VectorShuffle<Double> SWAP_SINGLES = VectorShuffle.fromOp(LANES, lane -> lane ^ 1);
    private static final VectorShuffle<Double> SWAP_PAIRS = VectorShuffle.fromOp(LANES, lane -> (lane ^ 2) % WIDTH);
    private static final VectorMask<Double> ODD_SINGLES = lanesWhere(lane -> lane % 2 == 1);
    private static final VectorMask<Double> ODD_PAIRS = lanesWhere(lane -> lane / 2 % 2 == 1);
    private static final VectorMask<Double> SECOND_FOUR = lanesWhere(lane -> lane / 4 == 1);
    private static final VectorMask<Double> THIRD_FOUR = lanesWhere(lane -> lane / 4 == 2);
    private static final VectorMask<Double> FOURTH_FOUR = lanesWhere(lane -> lane / 4 == 3);

    private TranspositionF64() {}

    /** Whether {@link #transpose} takes this many rows and columns. */
    static boolean takes(int rows, int cols) {
        return (WIDTH == 4 || WIDTH == 8 || WIDTH == 16) && rows >= WIDTH && cols >= 4;
    }

    /**
     * {@code target[to + cols[j] + i] = source[from + rows[i] + j]}, in blocks of WIDTH rows and four columns. The last
     * blocks overlap their neighbours, which is cheaper than a remainder loop.
     *
     * <p>Shifted loads bring four entries of rows i, i + 4, i + 8 and i + 12 into vector i. Two rounds of exchanges then
     * transpose each 4x4 square.
     */
    static void transpose(double[] source, int from, int[] rows, double[] target, int to, int[] cols) {
        int lastRow = rows.length - WIDTH;
        int lastCol = cols.length - 4;
        int i = 0;
        int j = 0;
        while (true) {
            int in = from + j;
            DoubleVector a0 = fromArray(LANES, source, in + rows[i]);
            DoubleVector a1 = fromArray(LANES, source, in + rows[i + 1]);
            DoubleVector a2 = fromArray(LANES, source, in + rows[i + 2]);
            DoubleVector a3 = fromArray(LANES, source, in + rows[i + 3]);
            if (WIDTH > 4) {
                a0 = a0.blend(fromArray(LANES, source, in + rows[i + 4] - 4), SECOND_FOUR);
                a1 = a1.blend(fromArray(LANES, source, in + rows[i + 5] - 4), SECOND_FOUR);
                a2 = a2.blend(fromArray(LANES, source, in + rows[i + 6] - 4), SECOND_FOUR);
                a3 = a3.blend(fromArray(LANES, source, in + rows[i + 7] - 4), SECOND_FOUR);
            }
            if (WIDTH > 8) {
                a0 = a0.blend(fromArray(LANES, source, in + rows[i + 8] - 8), THIRD_FOUR);
                a1 = a1.blend(fromArray(LANES, source, in + rows[i + 9] - 8), THIRD_FOUR);
                a2 = a2.blend(fromArray(LANES, source, in + rows[i + 10] - 8), THIRD_FOUR);
                a3 = a3.blend(fromArray(LANES, source, in + rows[i + 11] - 8), THIRD_FOUR);
                a0 = a0.blend(fromArray(LANES, source, in + rows[i + 12] - 12), FOURTH_FOUR);
                a1 = a1.blend(fromArray(LANES, source, in + rows[i + 13] - 12), FOURTH_FOUR);
                a2 = a2.blend(fromArray(LANES, source, in + rows[i + 14] - 12), FOURTH_FOUR);
                a3 = a3.blend(fromArray(LANES, source, in + rows[i + 15] - 12), FOURTH_FOUR);
            }
            DoubleVector b0 = a0.blend(a1.rearrange(SWAP_SINGLES), ODD_SINGLES);
            DoubleVector b1 = a0.rearrange(SWAP_SINGLES).blend(a1, ODD_SINGLES);
            DoubleVector b2 = a2.blend(a3.rearrange(SWAP_SINGLES), ODD_SINGLES);
            DoubleVector b3 = a2.rearrange(SWAP_SINGLES).blend(a3, ODD_SINGLES);
            DoubleVector c0 = b0.blend(b2.rearrange(SWAP_PAIRS), ODD_PAIRS);
            DoubleVector c1 = b1.blend(b3.rearrange(SWAP_PAIRS), ODD_PAIRS);
            DoubleVector c2 = b0.rearrange(SWAP_PAIRS).blend(b2, ODD_PAIRS);
            DoubleVector c3 = b1.rearrange(SWAP_PAIRS).blend(b3, ODD_PAIRS);
            int out = to + i;
            c0.intoArray(target, out + cols[j]);
            c1.intoArray(target, out + cols[j + 1]);
            c2.intoArray(target, out + cols[j + 2]);
            c3.intoArray(target, out + cols[j + 3]);
            if (j < lastCol) {
                j = Math.min(j + 4, lastCol);
            } else if (i < lastRow) {
                j = 0;
                i = Math.min(i + WIDTH, lastRow);
            } else {
                return;
            }
        }
    }

    private static VectorMask<Double> lanesWhere(IntPredicate chosen) {
        boolean[] bits = new boolean[WIDTH];
        for (int lane = 0; lane < WIDTH; lane++) {
            bits[lane] = chosen.test(lane);
        }
        return VectorMask.fromArray(LANES, bits, 0);
    }
}
