package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.sheaf.kernels.Batch;
import java.util.Arrays;
import java.util.function.IntPredicate;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;

/** Moves matrices between a batch and a row-major pack. Either way it is a transposition, of matrices by entries. */
public final class PackingF64 {
    private static final int TILE = 4;
    private static final VectorShuffle<Double> SWAP_SINGLES = VectorShuffle.fromOp(LANES, lane -> lane ^ 1);
    private static final VectorShuffle<Double> SWAP_PAIRS = VectorShuffle.fromOp(LANES, lane -> (lane ^ 2) % WIDTH);
    private static final VectorMask<Double> ODD_SINGLES = lanesWhere(lane -> lane % 2 == 1);
    private static final VectorMask<Double> ODD_PAIRS = lanesWhere(lane -> lane / 2 % 2 == 1);
    private static final VectorMask<Double> SECOND_TILE = lanesWhere(lane -> lane / TILE == 1);
    private static final VectorMask<Double> THIRD_TILE = lanesWhere(lane -> lane / TILE == 2);
    private static final VectorMask<Double> FOURTH_TILE = lanesWhere(lane -> lane / TILE == 3);
    private static final boolean HAS_TILES = WIDTH == TILE || WIDTH == 2 * TILE || WIDTH == 4 * TILE;

    private PackingF64() {}

    /** Puts {@code count} matrices, from {@code first} on, in the first lanes, and zeros in the rest. */
    public static void pack(Batch batch, int first, int count, PackF64 pack) {
        if (count < WIDTH) {
            Arrays.fill(pack.data(), 0);
        }
        int size = pack.rows() * pack.cols();
        transpose(batch.doubles(), first * size, pack.data(), 0, count, size, size, WIDTH);
    }

    /** Writes the first {@code count} lanes to the matrices from {@code first} on. */
    public static void unpack(PackF64 pack, Batch batch, int first, int count) {
        int size = pack.rows() * pack.cols();
        transpose(pack.data(), 0, batch.doubles(), first * size, size, count, WIDTH, size);
    }

    /** {@code target[to + col * targetStep + row] = source[from + row * sourceStep + col]}. */
    private static void transpose(
            double[] source, int from, double[] target, int to, int rows, int cols, int sourceStep, int targetStep) {
        if (HAS_TILES && rows >= WIDTH && cols >= TILE) {
            // The last strip overlaps its neighbour, which is cheaper than a remainder loop.
            for (int next = 0; next < rows; next += WIDTH) {
                int row = Math.min(next, rows - WIDTH);
                transposeStrip(source, from + row * sourceStep, target, to + row, cols, sourceStep, targetStep);
            }
            return;
        }
        for (int row = 0; row < rows; row++) {
            int out = to + row;
            for (int in = from + row * sourceStep, end = in + cols; in < end; in++, out += targetStep) {
                target[out] = source[in];
            }
        }
    }

    /**
     * Transposes WIDTH rows, four columns at a time. Shifted loads bring four entries of rows i, i + 4, i + 8 and i + 12
     * into vector i. Two rounds of exchanges then transpose each 4x4 tile.
     */
    private static void transposeStrip(
            double[] source, int from, double[] target, int to, int cols, int sourceStep, int targetStep) {
        int shift = TILE * (sourceStep - 1);
        for (int next = 0; next < cols; next += TILE) {
            int col = Math.min(next, cols - TILE);
            int in0 = from + col;
            int in1 = in0 + sourceStep;
            int in2 = in1 + sourceStep;
            int in3 = in2 + sourceStep;
            DoubleVector a0 = fromArray(LANES, source, in0);
            DoubleVector a1 = fromArray(LANES, source, in1);
            DoubleVector a2 = fromArray(LANES, source, in2);
            DoubleVector a3 = fromArray(LANES, source, in3);
            if (WIDTH > TILE) {
                a0 = a0.blend(fromArray(LANES, source, in0 + shift), SECOND_TILE);
                a1 = a1.blend(fromArray(LANES, source, in1 + shift), SECOND_TILE);
                a2 = a2.blend(fromArray(LANES, source, in2 + shift), SECOND_TILE);
                a3 = a3.blend(fromArray(LANES, source, in3 + shift), SECOND_TILE);
            }
            if (WIDTH > 2 * TILE) {
                a0 = a0.blend(fromArray(LANES, source, in0 + 2 * shift), THIRD_TILE);
                a1 = a1.blend(fromArray(LANES, source, in1 + 2 * shift), THIRD_TILE);
                a2 = a2.blend(fromArray(LANES, source, in2 + 2 * shift), THIRD_TILE);
                a3 = a3.blend(fromArray(LANES, source, in3 + 2 * shift), THIRD_TILE);
                a0 = a0.blend(fromArray(LANES, source, in0 + 3 * shift), FOURTH_TILE);
                a1 = a1.blend(fromArray(LANES, source, in1 + 3 * shift), FOURTH_TILE);
                a2 = a2.blend(fromArray(LANES, source, in2 + 3 * shift), FOURTH_TILE);
                a3 = a3.blend(fromArray(LANES, source, in3 + 3 * shift), FOURTH_TILE);
            }
            DoubleVector b0 = a0.blend(a1.rearrange(SWAP_SINGLES), ODD_SINGLES);
            DoubleVector b1 = a0.rearrange(SWAP_SINGLES).blend(a1, ODD_SINGLES);
            DoubleVector b2 = a2.blend(a3.rearrange(SWAP_SINGLES), ODD_SINGLES);
            DoubleVector b3 = a2.rearrange(SWAP_SINGLES).blend(a3, ODD_SINGLES);
            int out = to + col * targetStep;
            b0.blend(b2.rearrange(SWAP_PAIRS), ODD_PAIRS).intoArray(target, out);
            b1.blend(b3.rearrange(SWAP_PAIRS), ODD_PAIRS).intoArray(target, out + targetStep);
            b0.rearrange(SWAP_PAIRS).blend(b2, ODD_PAIRS).intoArray(target, out + 2 * targetStep);
            b1.rearrange(SWAP_PAIRS).blend(b3, ODD_PAIRS).intoArray(target, out + 3 * targetStep);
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
