package dev.sheaf.spark.internal.catalogue;

import dev.sheaf.spark.internal.value.InvalidValue;
import dev.sheaf.spark.internal.value.Numbers;

/** The {@code weight} column of an aggregate. */
record Weights(int index) {
    static final Parameter PARAMETER = Parameter.column(
            "weight", 1, "A column of numbers, none negative. A row whose weight is zero or NULL is skipped.");

    static Weights of(CallSite call) {
        return new Weights(call.numberIndex(PARAMETER.name(), "a number"));
    }

    /** Zero for a row to skip. */
    double read(Object[] row) {
        double weight = row[index] == null ? 0 : Numbers.toDouble(row[index]);
        if (weight < 0) {
            throw InvalidValue.malformed("weight must not be negative, but is " + weight);
        }
        return weight;
    }
}
