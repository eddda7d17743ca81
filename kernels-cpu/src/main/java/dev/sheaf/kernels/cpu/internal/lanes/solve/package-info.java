/** Square, triangular and tridiagonal systems, with the inverse and the determinant. */
package dev.sheaf.kernels.cpu.internal.lanes.solve;
