/** LU factorisation. */
package dev.sheaf.kernels.cpu.internal.lanes.lu;
