/** Gathers rows into batches and runs them on a task's backends. */
package dev.sheaf.spark.internal.exec;
