/** The interleaved layout, the way in and out of it, and the steps that every decomposition uses. */
package dev.sheaf.kernels.cpu.internal.lanes.pack;
