/**
 * Batched linear algebra without Spark.
 *
 * <p>An {@link dev.sheaf.kernels.Operation} and the type and shapes of its arguments make a {@link
 * dev.sheaf.kernels.Problem}. A {@link dev.sheaf.kernels.Backend} prepares a {@link dev.sheaf.kernels.Kernel} for it,
 * which turns {@link dev.sheaf.kernels.Batch}es into a {@link dev.sheaf.kernels.Result}.
 */
package dev.sheaf.kernels;
