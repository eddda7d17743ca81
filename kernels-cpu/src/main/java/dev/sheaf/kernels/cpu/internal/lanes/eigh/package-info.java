/** The symmetric eigenproblem, by tridiagonalisation and implicit QR sweeps. */
package dev.sheaf.kernels.cpu.internal.lanes.eigh;
