/** Least squares, by QR and then, where the rank calls for it, the SVD of R. */
package dev.sheaf.kernels.cpu.internal.lanes.lstsq;
