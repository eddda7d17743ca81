/** Householder reflectors and QR factorisation. */
package dev.sheaf.kernels.cpu.internal.lanes.qr;
