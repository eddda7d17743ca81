/** The functions that cost no more than reading their arguments, in plain Java on one row's stacks. */
package dev.sheaf.spark.internal.math;
