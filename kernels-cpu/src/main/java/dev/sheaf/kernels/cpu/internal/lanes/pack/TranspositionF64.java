package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.util.function.IntPredicate;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * Transposes between {@code WIDTH} matrices of a batch and a pack, in blocks of WIDTH by four. Shifted loads bring four
 * entries of lines i, i + 4, i + 8 and i + 12 into vector i. Two rounds of exchanges then transpose each 4x4 square.
 *
 * <p>It takes one-source shuffles and blends, the two that JDK 17 compiles at every width. The exchanges are by XOR, since it
 * turns a mask into a predicate again for each blend. It shuffles ints: for the
 * type that a loop stores, JDK 17 checks a shuffle's indices again in every turn.
 */
final class TranspositionF64 {
    private static final VectorSpecies<Integer> INTS = LANES.withLanes(int.class);
    private static final int INTS_PER_LANE = Double.BYTES / Integer.BYTES;
    private static final VectorShuffle<Integer> SWAP_SINGLES = exchange(1);
    private static final VectorShuffle<Integer> SWAP_PAIRS = exchange(2);
    private static final IntVector ODD_SINGLES = lanesWhere(lane -> lane % 2 == 1);
    private static final IntVector ODD_PAIRS = lanesWhere(lane -> lane / 2 % 2 == 1);
    private static final VectorMask<Integer> SECOND_FOUR = lanesWhere(lane -> lane / 4 == 1).lt(0);
    private static final VectorMask<Integer> THIRD_FOUR = lanesWhere(lane -> lane / 4 == 2).lt(0);
    private static final VectorMask<Integer> FOURTH_FOUR = lanesWhere(lane -> lane / 4 == 3).lt(0);

    private TranspositionF64() {}

    /** Whether matrices of this size fill a block that has this many of their entries. */
    static boolean takes(int size, int entriesInBlock) {
        return (WIDTH == 4 || WIDTH == 8 || WIDTH == 16) && size >= entriesInBlock;
    }

    /**
     * Takes the entries from {@code from} to {@code to}, at least four, of matrices that lie {@code size} apart. They go to
     * the places past {@code origin} that {@code entries} names. The last block overlaps its neighbour.
     */
    static void toPack(double[] batch, int start, int size, double[] pack, int origin, int[] entries, int from, int to) {
        for (int next = from; next < to; next += 4) {
            int entry = Math.min(next, to - 4);
            IntVector a0 = fromArray(LANES, batch, start + entry).reinterpretAsInts();
            IntVector a1 = fromArray(LANES, batch, start + entry + size).reinterpretAsInts();
            IntVector a2 = fromArray(LANES, batch, start + entry + 2 * size).reinterpretAsInts();
            IntVector a3 = fromArray(LANES, batch, start + entry + 3 * size).reinterpretAsInts();
            if (WIDTH > 4) {
                a0 = a0.blend(
                        fromArray(LANES, batch, start + entry + 4 * size - 4).reinterpretAsInts(), SECOND_FOUR);
                a1 = a1.blend(
                        fromArray(LANES, batch, start + entry + 5 * size - 4).reinterpretAsInts(), SECOND_FOUR);
                a2 = a2.blend(
                        fromArray(LANES, batch, start + entry + 6 * size - 4).reinterpretAsInts(), SECOND_FOUR);
                a3 = a3.blend(
                        fromArray(LANES, batch, start + entry + 7 * size - 4).reinterpretAsInts(), SECOND_FOUR);
            }
            if (WIDTH > 8) {
                a0 = a0.blend(
                        fromArray(LANES, batch, start + entry + 8 * size - 8).reinterpretAsInts(), THIRD_FOUR);
                a1 = a1.blend(
                        fromArray(LANES, batch, start + entry + 9 * size - 8).reinterpretAsInts(), THIRD_FOUR);
                a2 = a2.blend(
                        fromArray(LANES, batch, start + entry + 10 * size - 8).reinterpretAsInts(), THIRD_FOUR);
                a3 = a3.blend(
                        fromArray(LANES, batch, start + entry + 11 * size - 8).reinterpretAsInts(), THIRD_FOUR);
                a0 = a0.blend(
                        fromArray(LANES, batch, start + entry + 12 * size - 12).reinterpretAsInts(), FOURTH_FOUR);
                a1 = a1.blend(
                        fromArray(LANES, batch, start + entry + 13 * size - 12).reinterpretAsInts(), FOURTH_FOUR);
                a2 = a2.blend(
                        fromArray(LANES, batch, start + entry + 14 * size - 12).reinterpretAsInts(), FOURTH_FOUR);
                a3 = a3.blend(
                        fromArray(LANES, batch, start + entry + 15 * size - 12).reinterpretAsInts(), FOURTH_FOUR);
            }
            IntVector a01 = a1.rearrange(SWAP_SINGLES).lanewise(XOR, a0).and(ODD_SINGLES);
            IntVector b0 = a0.lanewise(XOR, a01);
            IntVector b1 = a1.lanewise(XOR, a01.rearrange(SWAP_SINGLES));
            IntVector a23 = a3.rearrange(SWAP_SINGLES).lanewise(XOR, a2).and(ODD_SINGLES);
            IntVector b2 = a2.lanewise(XOR, a23);
            IntVector b3 = a3.lanewise(XOR, a23.rearrange(SWAP_SINGLES));
            IntVector b02 = b2.rearrange(SWAP_PAIRS).lanewise(XOR, b0).and(ODD_PAIRS);
            IntVector c0 = b0.lanewise(XOR, b02);
            IntVector c2 = b2.lanewise(XOR, b02.rearrange(SWAP_PAIRS));
            IntVector b13 = b3.rearrange(SWAP_PAIRS).lanewise(XOR, b1).and(ODD_PAIRS);
            IntVector c1 = b1.lanewise(XOR, b13);
            IntVector c3 = b3.lanewise(XOR, b13.rearrange(SWAP_PAIRS));
            c0.reinterpretAsDoubles().intoArray(pack, origin + entries[entry]);
            c1.reinterpretAsDoubles().intoArray(pack, origin + entries[entry + 1]);
            c2.reinterpretAsDoubles().intoArray(pack, origin + entries[entry + 2]);
            c3.reinterpretAsDoubles().intoArray(pack, origin + entries[entry + 3]);
        }
    }

    /** The way back, WIDTH entries at a time, for the four lanes from {@code lane} on. */
    static void toBatch(double[] pack, int[] entries, int lane, double[] batch, int start, int from, int to) {
        int size = entries.length;
        int shift = WIDTH == 4 ? 0 : lane;
        for (int entry = from; entry < to; entry += WIDTH) {
            IntVector a0 = fromArray(LANES, pack, entries[entry] + shift).reinterpretAsInts();
            IntVector a1 = fromArray(LANES, pack, entries[entry + 1] + shift).reinterpretAsInts();
            IntVector a2 = fromArray(LANES, pack, entries[entry + 2] + shift).reinterpretAsInts();
            IntVector a3 = fromArray(LANES, pack, entries[entry + 3] + shift).reinterpretAsInts();
            if (WIDTH > 4) {
                a0 = a0.blend(
                        fromArray(LANES, pack, entries[entry + 4] + shift - 4).reinterpretAsInts(), SECOND_FOUR);
                a1 = a1.blend(
                        fromArray(LANES, pack, entries[entry + 5] + shift - 4).reinterpretAsInts(), SECOND_FOUR);
                a2 = a2.blend(
                        fromArray(LANES, pack, entries[entry + 6] + shift - 4).reinterpretAsInts(), SECOND_FOUR);
                a3 = a3.blend(
                        fromArray(LANES, pack, entries[entry + 7] + shift - 4).reinterpretAsInts(), SECOND_FOUR);
            }
            if (WIDTH > 8) {
                a0 = a0.blend(
                        fromArray(LANES, pack, entries[entry + 8] + shift - 8).reinterpretAsInts(), THIRD_FOUR);
                a1 = a1.blend(
                        fromArray(LANES, pack, entries[entry + 9] + shift - 8).reinterpretAsInts(), THIRD_FOUR);
                a2 = a2.blend(
                        fromArray(LANES, pack, entries[entry + 10] + shift - 8).reinterpretAsInts(), THIRD_FOUR);
                a3 = a3.blend(
                        fromArray(LANES, pack, entries[entry + 11] + shift - 8).reinterpretAsInts(), THIRD_FOUR);
                a0 = a0.blend(
                        fromArray(LANES, pack, entries[entry + 12] + shift - 12).reinterpretAsInts(), FOURTH_FOUR);
                a1 = a1.blend(
                        fromArray(LANES, pack, entries[entry + 13] + shift - 12).reinterpretAsInts(), FOURTH_FOUR);
                a2 = a2.blend(
                        fromArray(LANES, pack, entries[entry + 14] + shift - 12).reinterpretAsInts(), FOURTH_FOUR);
                a3 = a3.blend(
                        fromArray(LANES, pack, entries[entry + 15] + shift - 12).reinterpretAsInts(), FOURTH_FOUR);
            }
            IntVector a01 = a1.rearrange(SWAP_SINGLES).lanewise(XOR, a0).and(ODD_SINGLES);
            IntVector b0 = a0.lanewise(XOR, a01);
            IntVector b1 = a1.lanewise(XOR, a01.rearrange(SWAP_SINGLES));
            IntVector a23 = a3.rearrange(SWAP_SINGLES).lanewise(XOR, a2).and(ODD_SINGLES);
            IntVector b2 = a2.lanewise(XOR, a23);
            IntVector b3 = a3.lanewise(XOR, a23.rearrange(SWAP_SINGLES));
            IntVector b02 = b2.rearrange(SWAP_PAIRS).lanewise(XOR, b0).and(ODD_PAIRS);
            IntVector c0 = b0.lanewise(XOR, b02);
            IntVector c2 = b2.lanewise(XOR, b02.rearrange(SWAP_PAIRS));
            IntVector b13 = b3.rearrange(SWAP_PAIRS).lanewise(XOR, b1).and(ODD_PAIRS);
            IntVector c1 = b1.lanewise(XOR, b13);
            IntVector c3 = b3.lanewise(XOR, b13.rearrange(SWAP_PAIRS));
            c0.reinterpretAsDoubles().intoArray(batch, start + entry);
            c1.reinterpretAsDoubles().intoArray(batch, start + entry + size);
            c2.reinterpretAsDoubles().intoArray(batch, start + entry + 2 * size);
            c3.reinterpretAsDoubles().intoArray(batch, start + entry + 3 * size);
        }
    }

    private static VectorShuffle<Integer> exchange(int distance) {
        return VectorShuffle.fromOp(INTS, at -> (at ^ (distance * INTS_PER_LANE)) % INTS.length());
    }

    private static IntVector lanesWhere(IntPredicate chosen) {
        int[] bits = new int[INTS.length()];
        for (int at = 0; at < bits.length; at++) {
            bits[at] = chosen.test(at / INTS_PER_LANE) ? -1 : 0;
        }
        return IntVector.fromArray(INTS, bits, 0);
    }
}
