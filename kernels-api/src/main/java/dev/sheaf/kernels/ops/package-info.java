/** One record per operation: its options, its outputs and the rules that every backend follows. */
package dev.sheaf.kernels.ops;
