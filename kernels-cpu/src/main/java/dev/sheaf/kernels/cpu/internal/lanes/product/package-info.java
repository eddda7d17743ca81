/** Matrix products. */
package dev.sheaf.kernels.cpu.internal.lanes.product;
