/** Which kernel, or which library calls, solve a problem. Planning needs no GPU. */
package dev.sheaf.kernels.gpu.internal.plan;
