/** The {@code npy}, {@code npz} and {@code mtx} data sources, which give a row for each matrix. */
package dev.sheaf.spark.internal.source;
