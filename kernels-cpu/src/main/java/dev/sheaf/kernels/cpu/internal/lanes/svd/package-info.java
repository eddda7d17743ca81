/** Singular value decomposition, by bidiagonalisation and implicit QR. */
package dev.sheaf.kernels.cpu.internal.lanes.svd;
