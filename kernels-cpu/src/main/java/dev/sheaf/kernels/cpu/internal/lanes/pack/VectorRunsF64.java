package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lapack.memory.Runs;
import dev.sheaf.kernels.cpu.internal.lapack.memory.RunsF64;
import java.util.concurrent.atomic.AtomicLong;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;

/** Takes long runs a vector at a time. The last vector overlaps its neighbour. */
public final class VectorRunsF64 extends RunsF64 {
    private static final int LEAST_RUN = 32;

    private static final int LEAST_BLOCK = 512;

    /** Vector code loses about a second until it is compiled, which a JVM that sees fewer elements than this never wins back. */
    private static final long MANY = 1 << 26;

    private static final AtomicLong SEEN = new AtomicLong();

    /** Where each line of a transposition's target starts. */
    private int[] starts = {};

    private final double[] lanes = new double[WIDTH];

    private final boolean waits;

    private VectorRunsF64(boolean waits) {
        this.waits = waits;
    }

    /** Vectors from the start. */
    public static Runs atOnce() {
        return new VectorRunsF64(false);
    }

    /** Plain loops until the JVM has seen many elements. The type keeps the verifier from loading this class in one that lacks the Vector API. */
    public static Runs whenBusy() {
        return new VectorRunsF64(true);
    }

    @Override
    public long largestBits(Object array, int from, int to) {
        if (!pays(to - from, LEAST_RUN)) {
            return super.largestBits(array, from, to);
        }
        double[] values = (double[]) array;
        return Double.BYTES == Long.BYTES ? largestAsLongs(values, from, to) : largestAsInts(values, from, to);
    }

    @Override
    public void raise(Object maxima, Object array, int from, int length, int shift) {
        if (!pays(length, LEAST_RUN)) {
            super.raise(maxima, array, from, length, shift);
            return;
        }
        double[] largest = (double[]) maxima;
        DoubleVector power = broadcast(LANES, power(shift));
        for (int next = 0; next < length; next += WIDTH) {
            int i = Math.min(next, length - WIDTH);
            DoubleVector before = fromArray(LANES, largest, i);
            DoubleVector size =
                    fromArray(LANES, (double[]) array, from + i).abs().mul(power);
            before.blend(size, before.lt(size)).intoArray(largest, i);
        }
    }

    @Override
    public void scale(Object source, int from, int shift, Object factors, Object target, int to, int length) {
        if (!pays(length, LEAST_RUN)) {
            super.scale(source, from, shift, factors, target, to, length);
            return;
        }
        DoubleVector power = broadcast(LANES, power(shift));
        for (int next = 0; next < length; next += WIDTH) {
            int i = Math.min(next, length - WIDTH);
            fromArray(LANES, (double[]) factors, i)
                    .mul(power)
                    .mul(fromArray(LANES, (double[]) source, from + i))
                    .intoArray((double[]) target, to + i);
        }
    }

    @Override
    public void transpose(
            Object source,
            int from,
            int fromStep,
            Object target,
            int to,
            int toStep,
            int lines,
            int length,
            int parts) {
        if (parts == 2 || lines < WIDTH || !TranspositionF64.takes(length, 4) || !pays(lines * length, LEAST_BLOCK)) {
            super.transpose(source, from, fromStep, target, to, toStep, lines, length, parts);
            return;
        }
        if (starts.length < length) {
            starts = new int[length];
        }
        for (int j = 0; j < length; j++) {
            starts[j] = j * toStep;
        }
        for (int next = 0; next < lines; next += WIDTH) {
            int line = Math.min(next, lines - WIDTH);
            TranspositionF64.toPack(
                    (double[]) source, from + line * fromStep, fromStep, (double[]) target, to + line, starts, length);
        }
    }

    private boolean pays(int elements, int least) {
        return elements >= least && (!waits || SEEN.get() >= MANY || SEEN.addAndGet(elements) >= MANY);
    }

    /** A maximum of floating numbers takes six instructions, and one of their bits takes one. */
    private long largestAsLongs(double[] values, int from, int to) {
        LongVector largest = zero(LANES).reinterpretAsLongs();
        for (int next = from; next < to; next += 2 * WIDTH) {
            int at = Math.min(next, to - 2 * WIDTH);
            LongVector x = fromArray(LANES, values, at).abs().reinterpretAsLongs();
            largest = fromArray(LANES, values, at + WIDTH)
                    .abs()
                    .reinterpretAsLongs()
                    .max(x)
                    .max(largest);
        }
        largest.reinterpretAsDoubles().intoArray(lanes, 0);
        return super.largestBits(lanes, 0, WIDTH);
    }

    private long largestAsInts(double[] values, int from, int to) {
        IntVector largest = zero(LANES).reinterpretAsInts();
        for (int next = from; next < to; next += 2 * WIDTH) {
            int at = Math.min(next, to - 2 * WIDTH);
            IntVector x = fromArray(LANES, values, at).abs().reinterpretAsInts();
            largest = fromArray(LANES, values, at + WIDTH)
                    .abs()
                    .reinterpretAsInts()
                    .max(x)
                    .max(largest);
        }
        largest.reinterpretAsDoubles().intoArray(lanes, 0);
        return super.largestBits(lanes, 0, WIDTH);
    }
}
