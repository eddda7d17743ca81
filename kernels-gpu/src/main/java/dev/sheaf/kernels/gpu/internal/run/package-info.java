/** Carries batches through a plan: to the device, through its kernels and back. */
package dev.sheaf.kernels.gpu.internal.run;
