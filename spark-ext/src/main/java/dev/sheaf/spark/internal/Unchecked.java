package dev.sheaf.spark.internal;

import org.apache.spark.unsafe.Platform;

/** Spark's Scala code throws and expects checked exceptions that no signature declares. */
public final class Unchecked {
    private Unchecked() {}

    /** Throws {@code failure} as it is. The return type lets callers write {@code throw}. */
    public static RuntimeException raise(Exception failure) {
        Platform.throwException(failure);
        throw new AssertionError(failure);
    }
}
