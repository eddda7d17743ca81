/** CUDA itself: finding it, compiling for it, and its contexts, memory and streams. No linear algebra is decided here. */
package dev.sheaf.kernels.gpu.internal.cuda;
