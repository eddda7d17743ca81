package dev.sheaf.spark;

import dev.sheaf.kernels.Status;
import org.jspecify.annotations.Nullable;

/**
 * One matrix's result from {@link Functions#la_qr}. What the options did not ask for is null.
 *
 * @param q the orthonormal factor
 * @param r the upper triangular factor
 * @param reflectors in mode {@code raw}, R and the Householder vectors, as geqrf packs them
 * @param tau in mode {@code raw}, the reflectors' scales
 * @param permutation with pivoting, the order of the columns
 * @param status how the matrix fared
 */
public record QrResult(
        @Nullable LocalMatrix q,
        @Nullable LocalMatrix r,
        @Nullable LocalMatrix reflectors,
        @Nullable LocalMatrix tau,
        int @Nullable [] permutation,
        Status status) {}
