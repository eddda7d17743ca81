package dev.sheaf.kernels.gpu.internal.run;

/** What a launch of a batched kernel does, as in {@code factored.cuh}. */
enum Phase {
    WHOLE,
    FACTOR,
    SOLVE
}
