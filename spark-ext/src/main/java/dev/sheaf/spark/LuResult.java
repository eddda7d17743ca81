package dev.sheaf.spark;

import dev.sheaf.kernels.Status;

/**
 * One matrix's result from {@link Functions#la_lu}: {@code a[permutation] = L U}.
 *
 * @param lu U on and above the diagonal, and below it L, whose diagonal is 1
 * @param pivots LAPACK's 1-based row swaps
 * @param permutation the 0-based order of the rows
 * @param info 0, or the 1-based step of the first pivot that is zero
 * @param status how the matrix fared
 */
public record LuResult(LocalMatrix lu, int[] pivots, int[] permutation, int info, Status status) {}
