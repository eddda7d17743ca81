/** The CPU backends: SIMD lanes for small matrices, and LAPACK for everything. */
package dev.sheaf.kernels.cpu;
