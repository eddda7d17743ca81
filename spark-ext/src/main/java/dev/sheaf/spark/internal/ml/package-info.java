/** The work behind the MLlib stages. */
package dev.sheaf.spark.internal.ml;
