package dev.sheaf.spark.internal.value;

import java.util.Arrays;

/**
 * Standard normal numbers from a seed: SplitMix64 feeding Marsaglia and Tsang's ziggurat. Users rely on the exact
 * sequence, on every JVM and in every release, which is why it uses {@link StrictMath} and no JDK generator.
 */
public final class Normals {
    private static final int LAYERS = 256;
    private static final double TAIL_START = 3.654152885361009;
    private static final double LAYER_AREA = 0.004928673233974655;

    /** Layer i spans |x| below EDGE[i], and densities from HEIGHT[i] to HEIGHT[i + 1]. */
    private static final double[] EDGE = new double[LAYERS + 1];

    private static final double[] HEIGHT = new double[LAYERS + 1];

    static {
        EDGE[0] = LAYER_AREA / density(TAIL_START);
        EDGE[1] = TAIL_START;
        for (int i = 2; i < LAYERS; i++) {
            EDGE[i] = StrictMath.sqrt(-2 * StrictMath.log(LAYER_AREA / EDGE[i - 1] + density(EDGE[i - 1])));
        }
        Arrays.setAll(HEIGHT, i -> density(EDGE[i]));
    }

    private long state;

    /** The seed is mixed first, so that no simple relation between two seeds makes their sequences overlap. */
    public Normals(long seed) {
        state = seed;
        state = nextBits();
    }

    public double next() {
        while (true) {
            long bits = nextBits();
            int layer = (int) bits & (LAYERS - 1);
            double x = (bits >> 11) * 0x1p-52 * EDGE[layer];
            if (Math.abs(x) < EDGE[layer + 1]) {
                return x;
            }
            if (layer == 0) {
                return Math.copySign(nextInTail(), x);
            }
            if (HEIGHT[layer] + nextUniform() * (HEIGHT[layer + 1] - HEIGHT[layer]) < density(x)) {
                return x;
            }
        }
    }

    private double nextInTail() {
        while (true) {
            double excess = -StrictMath.log(nextUniform()) / TAIL_START;
            if (-2 * StrictMath.log(nextUniform()) > excess * excess) {
                return TAIL_START + excess;
            }
        }
    }

    /** In (0, 1]. */
    private double nextUniform() {
        return ((nextBits() >>> 11) + 1) * 0x1p-53;
    }

    private long nextBits() {
        state += 0x9E3779B97F4A7C15L;
        long bits = (state ^ (state >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }

    private static double density(double x) {
        return StrictMath.exp(-x * x / 2);
    }
}
