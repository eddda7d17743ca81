/** Cholesky factorisation. */
package dev.sheaf.kernels.cpu.internal.lanes.cholesky;
