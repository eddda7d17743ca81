package dev.sheaf.kernels.cpu.internal.lanes.lstsq;

import java.util.Arrays;

/** Entries that each block of a fold adds a little to. What rounding loses is added next time, as in Kahan's sum. */
final class CompensatedSumsF64 {
    final double[] values;
    private final double[] lost;

    CompensatedSumsF64(int length) {
        values = new double[length];
        lost = new double[length];
    }

    void clear() {
        Arrays.fill(values, 0);
        Arrays.fill(lost, 0);
    }

    /** Zero changes nothing, so that rows of zeros leave the bits alone. */
    void add(int at, double term) {
        if (term == 0) {
            return;
        }
        double before = values[at];
        double corrected = term + lost[at];
        values[at] = before + corrected;
        lost[at] = corrected - (values[at] - before);
    }
}
