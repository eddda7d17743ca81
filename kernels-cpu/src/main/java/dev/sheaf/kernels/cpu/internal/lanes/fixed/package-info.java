/** Kernels for square matrices of one small size. The build writes their steps from the masters in {@code src/build/java/fixed}. */
package dev.sheaf.kernels.cpu.internal.lanes.fixed;
