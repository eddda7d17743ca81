package dev.sheaf.spark;

import dev.sheaf.kernels.Status;
import org.jspecify.annotations.Nullable;

/**
 * One matrix's result from {@link Functions#la_lstsq}.
 *
 * @param solution the x that minimises |a x - b|
 * @param residuals the sum of squares of each column of a x - b; empty if absent
 * @param rank the rank of a; null under {@code gels}
 * @param singularValues those of a; empty under {@code gels} and {@code gelsy}
 * @param status how the matrix fared
 */
public record LstsqResult(
        LocalMatrix solution, double[] residuals, @Nullable Integer rank, double[] singularValues, Status status) {}
