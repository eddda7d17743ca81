/** Sheaf as stages of an MLlib {@code Pipeline}. Only this package needs MLlib on the class path. */
package dev.sheaf.spark.ml;
