package dev.sheaf.kernels.cpu.internal.lanes.pack;

/** Reads the indices that kernels keep as floating numbers, so that they share the data's masks. */
public final class WholeNumbers {
    /** Added to a whole number, it leaves that in the lowest bits. */
    private static final double ALIGNER = 0x1.8p52;

    private WholeNumbers() {}

    /** A cast would also branch, to look for NaN. */
    public static int toInt(double whole) {
        return (int) Double.doubleToRawLongBits(whole + ALIGNER);
    }
}
