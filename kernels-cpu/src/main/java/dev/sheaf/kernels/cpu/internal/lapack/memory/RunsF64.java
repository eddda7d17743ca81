package dev.sheaf.kernels.cpu.internal.lapack.memory;

import dev.sheaf.kernels.cpu.internal.lapack.steps.Scaling;
import java.util.Arrays;

/** {@link Runs} for any JVM. */
public class RunsF64 implements Runs {
    @Override
    public void clear(Object array, int from, int to) {
        Arrays.fill((double[]) array, from, to, 0);
    }

    @Override
    public long largestBits(Object array, int from, int to) {
        double[] values = (double[]) array;
        long largest = 0;
        for (int at = from; at < to; at++) {
            largest = Math.max(largest, Runs.magnitudeBits(values[at]));
        }
        return largest;
    }

    @Override
    public void raise(Object maxima, Object array, int from, int length, int shift) {
        double[] largest = (double[]) maxima;
        double[] values = (double[]) array;
        double power = power(shift);
        for (int i = 0; i < length; i++) {
            largest[i] = Math.max(largest[i], Math.abs(values[from + i]) * power);
        }
    }

    @Override
    public void scale(Object array, int length, int shift) {
        double[] values = (double[]) array;
        double power = power(shift);
        for (int i = 0; i < length; i++) {
            values[i] *= power;
        }
    }

    @Override
    public void scale(Object source, int from, int shift, Object factors, Object target, int to, int length) {
        double[] values = (double[]) source;
        double[] own = (double[]) factors;
        double[] scaled = (double[]) target;
        double power = power(shift);
        for (int i = 0; i < length; i++) {
            scaled[to + i] = own[i] * power * values[from + i];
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
        double[] in = (double[]) source;
        double[] out = (double[]) target;
        int line = 0;
        for (; line + 4 <= lines * parts; line += 4) {
            if (parts == 1) {
                transposeFour(in, from + line * fromStep, fromStep, out, to + line, toStep, length);
            } else {
                transposePairs(in, from + line / 2 * fromStep, fromStep, out, to + line, toStep, length);
            }
        }
        for (; line < lines * parts; line++) {
            int at = parts == 1 ? from + line * fromStep : from + line / 2 * fromStep + line % 2;
            for (int place = to + line, end = at + length * parts; at != end; at += parts, place += toStep) {
                out[place] = in[at];
            }
        }
    }

    protected static double power(int shift) {
        return (double) Scaling.scale(1, shift);
    }

    private static void transposeFour(double[] in, int from, int step, double[] out, int to, int toStep, int length) {
        for (int at = from, place = to; at < from + length; at++, place += toStep) {
            out[place + 3] = in[at + 3 * step];
            out[place] = in[at];
            out[place + 1] = in[at + step];
            out[place + 2] = in[at + 2 * step];
        }
    }

    /** Two complex lines. */
    private static void transposePairs(double[] in, int from, int step, double[] out, int to, int toStep, int length) {
        for (int at = from, place = to; at < from + 2 * length; at += 2, place += toStep) {
            out[place + 3] = in[at + step + 1];
            out[place] = in[at];
            out[place + 1] = in[at + 1];
            out[place + 2] = in[at + step];
        }
    }
}
