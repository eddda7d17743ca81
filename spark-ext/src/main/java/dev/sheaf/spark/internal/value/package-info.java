/** Matrix values, and how they are read from and written to Spark's rows. */
package dev.sheaf.spark.internal.value;
