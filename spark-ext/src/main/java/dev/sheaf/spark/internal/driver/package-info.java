/** Moves matrices between the driver's memory and Datasets. */
package dev.sheaf.spark.internal.driver;
