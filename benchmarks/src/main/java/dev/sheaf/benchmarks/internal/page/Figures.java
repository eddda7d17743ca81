package dev.sheaf.benchmarks.internal.page;

import java.util.Locale;

/** How reports write numbers. One that is not finite was not measured. */
public final class Figures {
    private Figures() {}

    /** At least three digits. */
    public static String of(double value) {
        int decimals = value >= 100 || value == 0 ? 0 : 2 - (int) Math.floor(Math.log10(value));
        return Double.isFinite(value) ? String.format(Locale.ROOT, "%,." + decimals + "f", value) : "-";
    }

    public static String ratio(double value) {
        return Double.isFinite(value) ? of(value) + "x" : "-";
    }

    public static String percent(double share) {
        return String.format(Locale.ROOT, "%.0f%%", 100 * share);
    }
}
