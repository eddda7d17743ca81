package dev.sheaf.kernels.cpu.internal.lapack.memory;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.cpu.CpuBackends;
import dev.sheaf.kernels.cpu.internal.lanes.pack.VectorRunsF32;
import dev.sheaf.kernels.cpu.internal.lanes.pack.VectorRunsF64;

/**
 * Loops over runs of a {@code double[]}, or of a {@code float[]} in single precision. All are exact, so SIMD changes no bit.
 * A shift is a power of two to multiply by, and must itself be a normal number.
 */
public interface Runs {
    /** The fastest that this JVM has, for one thread. */
    static Runs of(ElementType type) {
        if (CpuBackends.lanes().isPresent()) {
            return type.isSingle() ? VectorRunsF32.whenBusy() : VectorRunsF64.whenBusy();
        }
        return type.isSingle() ? new RunsF32() : new RunsF64();
    }

    /** Magnitudes order as their bits do, with NaN on top, and an integer maximum is much the cheaper. */
    static long magnitudeBits(double value) {
        return Double.doubleToRawLongBits(value) & Long.MAX_VALUE;
    }

    void clear(Object array, int from, int to);

    /** The {@link #magnitudeBits} of the largest element. */
    long largestBits(Object array, int from, int to);

    /** Raises each of the {@code maxima} that is below the magnitude of its finite element times 2^shift. */
    void raise(Object maxima, Object array, int from, int length, int shift);

    /** Multiplies the first elements by 2^shift. */
    void scale(Object array, int length, int shift);

    /** Copies a run to another array, each element times 2^shift and its own factor. */
    void scale(Object source, int from, int shift, Object factors, Object target, int to, int length);

    /** Entry j of each of some lines becomes an entry of line j. Steps are from line to line, and an entry has {@code parts}. */
    void transpose(
            Object source, int from, int fromStep, Object target, int to, int toStep, int lines, int length, int parts);
}
