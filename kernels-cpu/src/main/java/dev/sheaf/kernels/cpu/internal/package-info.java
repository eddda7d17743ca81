/** What the two CPU tiers share. */
package dev.sheaf.kernels.cpu.internal;
