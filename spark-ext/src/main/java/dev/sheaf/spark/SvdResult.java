package dev.sheaf.spark;

import dev.sheaf.kernels.Status;
import org.jspecify.annotations.Nullable;

/**
 * One matrix's result from {@link Functions#la_svd}: {@code a = u diag(s) vh}.
 *
 * @param u the left singular vectors, as columns; null without {@code compute_uv}
 * @param s the singular values, descending
 * @param vh the right singular vectors, conjugated, as rows; null without {@code compute_uv}
 * @param status how the matrix fared
 */
public record SvdResult(
        @Nullable LocalMatrix u, double[] s, @Nullable LocalMatrix vh, Status status) {}
