package dev.sheaf.spark.internal.exec;

import java.util.Set;

/**
 * What the rest of the operator does with one call's results.
 *
 * @param unread the fields that nothing reads, and that a backend therefore need not compute
 * @param kept whether a row's result may still be read once the next row's has been asked for
 */
public record Demand(Set<String> unread, boolean kept) {
    /** For a result that may go anywhere. */
    public static final Demand EVERYTHING = new Demand(Set.of(), true);
}
