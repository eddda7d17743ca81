package dev.sheaf.kernels.cpu.internal.lanes.product;

import dev.sheaf.kernels.Batch;

/**
 * A way to compute op(A) op(B). In all of them an entry is one chain of fused multiply-adds, from zero and in order, so
 * the choice may depend on the vector width although the bits must not.
 */
interface MultiplierF64 {
    /** Multiplies the {@code count} pairs from {@code first} on, at most one for each lane. */
    void multiply(Batch a, Batch b, Batch product, int first, int count);
}
