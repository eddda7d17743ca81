/** The backend for NVIDIA GPUs. Start at {@link dev.sheaf.kernels.gpu.GpuBackend#open}. */
package dev.sheaf.kernels.gpu;
