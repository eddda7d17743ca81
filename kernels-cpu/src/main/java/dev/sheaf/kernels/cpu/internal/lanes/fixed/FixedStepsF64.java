package dev.sheaf.kernels.cpu.internal.lanes.fixed;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;

/**
 * One operation at one size, as straight-line code. A pack is a row of slots, a vector each. It starts with the arguments,
 * row by row, and the outputs follow the verdict.
 */
abstract class FixedStepsF64 {
    /** The slot that is zero in the lanes whose outputs mean nothing. */
    final int verdict;

    /** The outputs from this slot on are the same for every matrix. */
    final int constants;

    final int slots;

    FixedStepsF64(int verdict, int constants, int slots) {
        this.constants = constants;
        this.verdict = verdict;
        this.slots = slots;
    }

    /** Computes the packs that lie {@code step} apart, from {@code first} up to {@code end}. */
    abstract void run(double[] data, int first, int end, int step);

    static void copy(double[] data, int first, int end, int step, int fromSlot, int toSlot, int count) {
        for (int at = first; at != end; at += step) {
            System.arraycopy(data, at + fromSlot * WIDTH, data, at + toSlot * WIDTH, count * WIDTH);
        }
    }

    static void takeLogarithm(double[] data, int first, int end, int step, int slot) {
        for (int at = first + slot * WIDTH; at < end; at += step) {
            for (int lane = 0; lane < WIDTH; lane++) {
                data[at + lane] = (double) Math.log(data[at + lane]);
            }
        }
    }
}
