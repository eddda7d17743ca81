/**
 * Sheaf's job API. Start at {@link dev.sheaf.spark.Sheaf} and {@link dev.sheaf.spark.Functions}.
 *
 * <pre>{@code
 * Sheaf.register(spark);
 * Dataset<Row> stacks = Sheaf.dataset(spark, Map.of("a", LocalStack.of(matrices)));
 * List<SvdResult> results = Sheaf.collect(stacks, la_svd(col("a")), SvdResult.class);
 * }</pre>
 */
package dev.sheaf.spark;
