/** Lifts Sheaf's calls out of a query's expressions and into the batch operator. */
package dev.sheaf.spark.internal.plan;
