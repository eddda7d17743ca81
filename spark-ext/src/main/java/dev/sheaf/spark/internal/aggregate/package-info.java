/** The mergeable state of each aggregate, and its stored form. */
package dev.sheaf.spark.internal.aggregate;
