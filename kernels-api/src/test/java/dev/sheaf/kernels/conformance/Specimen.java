package dev.sheaf.kernels.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.kernels.ElementType;

/**
 * A generated matrix with its singular value decomposition: {@code a = scale * u diag(spectrum) v^H}, rounded.
 *
 * @param spectrum descending from 1, or all zero
 */
record Specimen(Kind kind, Dense a, double scale, Dense u, double[] spectrum, Dense v) {
    /** Checks computed singular values, which may be the first few only, relative to the largest. */
    void checkSingularValues(double[] actual, ElementType type) {
        double unit = a.shape().max() * Ratios.precision(type, a);
        for (int i = 0; i < actual.length; i++) {
            assertThat(actual[i] >= 0 && actual[i] <= actual[Math.max(0, i - 1)])
                    .as("singular values descend to no less than zero at %d", i)
                    .isTrue();
            Ratios.check("singular value " + i, Math.abs(actual[i] / scale - spectrum[i]), unit * spectrum[0]);
        }
    }
}
