/** Linear regression from a QR factorisation. Nothing here needs Spark. */
package dev.sheaf.spark.internal.regression;
