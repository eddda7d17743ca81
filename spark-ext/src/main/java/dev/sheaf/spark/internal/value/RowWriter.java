package dev.sheaf.spark.internal.value;

import dev.sheaf.kernels.Result;

/** Gives one row's part of a {@link Result} as a Spark value. */
public interface RowWriter {
    /** The value for the stack with these dimensions that starts at matrix {@code from}. */
    Object write(Result result, int from, int[] dims);
}
