package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.fromArray;

import java.util.function.IntPredicate;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * Transposes between {@code WIDTH} matrices of a batch and a pack, in blocks of WIDTH by four. Shifted loads bring four
 * entries of lines i, i + 4, i + 8 and i + 12 into vector i. Two rounds of exchanges then transpose each 4x4 square.
 *
 * <p>It takes one-source shuffles and blends, the two that JDK 17 compiles at every width. It shuffles ints: for the
 * type that a loop stores, JDK 17 checks a shuffle's indices again in every turn. One running index keeps the loop within the integer registers.
 * {@code bitwiseBlend} would be faster with AVX-512, but is too much for C2 to inline in a JVM that has seen floats.
 *
 * <p>The build copies this class for the sizes of the fixed kernels, with constants for the size and the places.
 */
final class TranspositionF64 {
    private static final VectorSpecies<Integer> INTS = LANES.withLanes(int.class);
    private static final int INTS_PER_LANE = Double.BYTES / Integer.BYTES;
    private static final VectorShuffle<Integer> SWAP_SINGLES = exchange(1);
    private static final VectorShuffle<Integer> SWAP_PAIRS = exchange(2);
    private static final VectorMask<Integer> ODD_SINGLES = lanesWhere(lane -> lane % 2 == 1);
    private static final VectorMask<Integer> ODD_PAIRS = lanesWhere(lane -> lane / 2 % 2 == 1);
    private static final VectorMask<Integer> SECOND_FOUR = lanesWhere(lane -> lane / 4 == 1);
    private static final VectorMask<Integer> THIRD_FOUR = lanesWhere(lane -> lane / 4 == 2);
    private static final VectorMask<Integer> FOURTH_FOUR = lanesWhere(lane -> lane / 4 == 3);

    private TranspositionF64() {}

    /** Whether matrices of this size fill a block that has this many of their entries. */
    static boolean takes(int size, int entriesInBlock) {
        return (WIDTH == 4 || WIDTH == 8 || WIDTH == 16) && size >= entriesInBlock;
    }

    /**
     * Takes the first {@code count} entries, at least four, of matrices that lie {@code size} apart. They go to the places past
     * {@code origin} that {@code entries} names. The last block overlaps its neighbour.
     */
    static void toPack(double[] batch, int start, int size, double[] pack, int origin, int[] entries, int count) {
        for (int entry = 0, last = count - 4;
                entry <= last;
                entry = entry == last ? count : Math.min(entry + 4, last)) {
            int at = start + entry;
            IntVector a0 = fromArray(LANES, batch, at).reinterpretAsInts();
            IntVector a1 = fromArray(LANES, batch, at += size).reinterpretAsInts();
            IntVector a2 = fromArray(LANES, batch, at += size).reinterpretAsInts();
            IntVector a3 = fromArray(LANES, batch, at += size).reinterpretAsInts();
            if (WIDTH > 4) {
                a0 = a0.blend(fromArray(LANES, batch, (at += size) - 4).reinterpretAsInts(), SECOND_FOUR);
                a1 = a1.blend(fromArray(LANES, batch, (at += size) - 4).reinterpretAsInts(), SECOND_FOUR);
                a2 = a2.blend(fromArray(LANES, batch, (at += size) - 4).reinterpretAsInts(), SECOND_FOUR);
                a3 = a3.blend(fromArray(LANES, batch, (at += size) - 4).reinterpretAsInts(), SECOND_FOUR);
            }
            if (WIDTH > 8) {
                a0 = a0.blend(fromArray(LANES, batch, (at += size) - 8).reinterpretAsInts(), THIRD_FOUR);
                a1 = a1.blend(fromArray(LANES, batch, (at += size) - 8).reinterpretAsInts(), THIRD_FOUR);
                a2 = a2.blend(fromArray(LANES, batch, (at += size) - 8).reinterpretAsInts(), THIRD_FOUR);
                a3 = a3.blend(fromArray(LANES, batch, (at += size) - 8).reinterpretAsInts(), THIRD_FOUR);
                a0 = a0.blend(fromArray(LANES, batch, (at += size) - 12).reinterpretAsInts(), FOURTH_FOUR);
                a1 = a1.blend(fromArray(LANES, batch, (at += size) - 12).reinterpretAsInts(), FOURTH_FOUR);
                a2 = a2.blend(fromArray(LANES, batch, (at += size) - 12).reinterpretAsInts(), FOURTH_FOUR);
                a3 = a3.blend(fromArray(LANES, batch, (at += size) - 12).reinterpretAsInts(), FOURTH_FOUR);
            }
            IntVector b0 = a0.blend(a1.rearrange(SWAP_SINGLES), ODD_SINGLES);
            IntVector b1 = a0.rearrange(SWAP_SINGLES).blend(a1, ODD_SINGLES);
            IntVector b2 = a2.blend(a3.rearrange(SWAP_SINGLES), ODD_SINGLES);
            IntVector b3 = a2.rearrange(SWAP_SINGLES).blend(a3, ODD_SINGLES);
            IntVector c0 = b0.blend(b2.rearrange(SWAP_PAIRS), ODD_PAIRS);
            IntVector c2 = b0.rearrange(SWAP_PAIRS).blend(b2, ODD_PAIRS);
            IntVector c1 = b1.blend(b3.rearrange(SWAP_PAIRS), ODD_PAIRS);
            IntVector c3 = b1.rearrange(SWAP_PAIRS).blend(b3, ODD_PAIRS);
            c3.reinterpretAsDoubles().intoArray(pack, origin + entries[entry + 3]);
            c0.reinterpretAsDoubles().intoArray(pack, origin + entries[entry]);
            c1.reinterpretAsDoubles().intoArray(pack, origin + entries[entry + 1]);
            c2.reinterpretAsDoubles().intoArray(pack, origin + entries[entry + 2]);
        }
    }

    /** The way back for whole matrices, WIDTH entries of four lanes at a time. */
    static void toBatch(double[] pack, int origin, int[] entries, double[] batch, int start, int size) {
        for (int lane = 0, entry = 0, last = size - WIDTH; lane < WIDTH; ) {
            int in = origin + lane;
            IntVector a0 = fromArray(LANES, pack, in + entries[entry]).reinterpretAsInts();
            IntVector a1 = fromArray(LANES, pack, in + entries[entry + 1]).reinterpretAsInts();
            IntVector a2 = fromArray(LANES, pack, in + entries[entry + 2]).reinterpretAsInts();
            IntVector a3 = fromArray(LANES, pack, in + entries[entry + 3]).reinterpretAsInts();
            if (WIDTH > 4) {
                a0 = a0.blend(
                        fromArray(LANES, pack, in + entries[entry + 4] - 4).reinterpretAsInts(), SECOND_FOUR);
                a1 = a1.blend(
                        fromArray(LANES, pack, in + entries[entry + 5] - 4).reinterpretAsInts(), SECOND_FOUR);
                a2 = a2.blend(
                        fromArray(LANES, pack, in + entries[entry + 6] - 4).reinterpretAsInts(), SECOND_FOUR);
                a3 = a3.blend(
                        fromArray(LANES, pack, in + entries[entry + 7] - 4).reinterpretAsInts(), SECOND_FOUR);
            }
            if (WIDTH > 8) {
                a0 = a0.blend(
                        fromArray(LANES, pack, in + entries[entry + 8] - 8).reinterpretAsInts(), THIRD_FOUR);
                a1 = a1.blend(
                        fromArray(LANES, pack, in + entries[entry + 9] - 8).reinterpretAsInts(), THIRD_FOUR);
                a2 = a2.blend(
                        fromArray(LANES, pack, in + entries[entry + 10] - 8).reinterpretAsInts(), THIRD_FOUR);
                a3 = a3.blend(
                        fromArray(LANES, pack, in + entries[entry + 11] - 8).reinterpretAsInts(), THIRD_FOUR);
                a0 = a0.blend(
                        fromArray(LANES, pack, in + entries[entry + 12] - 12).reinterpretAsInts(), FOURTH_FOUR);
                a1 = a1.blend(
                        fromArray(LANES, pack, in + entries[entry + 13] - 12).reinterpretAsInts(), FOURTH_FOUR);
                a2 = a2.blend(
                        fromArray(LANES, pack, in + entries[entry + 14] - 12).reinterpretAsInts(), FOURTH_FOUR);
                a3 = a3.blend(
                        fromArray(LANES, pack, in + entries[entry + 15] - 12).reinterpretAsInts(), FOURTH_FOUR);
            }
            IntVector b0 = a0.blend(a1.rearrange(SWAP_SINGLES), ODD_SINGLES);
            IntVector b1 = a0.rearrange(SWAP_SINGLES).blend(a1, ODD_SINGLES);
            IntVector b2 = a2.blend(a3.rearrange(SWAP_SINGLES), ODD_SINGLES);
            IntVector b3 = a2.rearrange(SWAP_SINGLES).blend(a3, ODD_SINGLES);
            IntVector c0 = b0.blend(b2.rearrange(SWAP_PAIRS), ODD_PAIRS);
            IntVector c2 = b0.rearrange(SWAP_PAIRS).blend(b2, ODD_PAIRS);
            IntVector c1 = b1.blend(b3.rearrange(SWAP_PAIRS), ODD_PAIRS);
            IntVector c3 = b1.rearrange(SWAP_PAIRS).blend(b3, ODD_PAIRS);
            int at = start + lane * size + entry;
            c0.reinterpretAsDoubles().intoArray(batch, at);
            c1.reinterpretAsDoubles().intoArray(batch, at += size);
            c2.reinterpretAsDoubles().intoArray(batch, at += size);
            c3.reinterpretAsDoubles().intoArray(batch, at + size);
            lane += entry == last ? 4 : 0;
            entry = entry == last ? 0 : Math.min(entry + WIDTH, last);
        }
    }

    private static VectorShuffle<Integer> exchange(int distance) {
        return VectorShuffle.fromOp(INTS, at -> (at ^ (distance * INTS_PER_LANE)) % INTS.length());
    }

    private static VectorMask<Integer> lanesWhere(IntPredicate chosen) {
        boolean[] bits = new boolean[INTS.length()];
        for (int at = 0; at < bits.length; at++) {
            bits[at] = chosen.test(at / INTS_PER_LANE);
        }
        return VectorMask.fromArray(INTS, bits, 0);
    }
}
