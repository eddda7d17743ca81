/**
 * Benchmarks. Each peer library is wrapped as a {@link dev.sheaf.kernels.Backend}, so that it reads the same batches
 * and fills the same results as Sheaf.
 *
 * <p>To add an operation, give it a {@code Workload} and a check in {@code Accuracy}, and list a kernel in each peer
 * that has one. A contestant is left out of the problems that it does not support.
 */
package dev.sheaf.benchmarks.internal;
