package dev.sheaf.kernels.internal.mtx;

import java.util.function.Supplier;

/** Refuses a matrix, by throwing, before anything is allocated for it. */
public interface SizeCheck {
    SizeCheck NONE = (bytes, matrix) -> {};

    /** @param matrix describes what would take that many bytes */
    void check(double bytes, Supplier<String> matrix);
}
