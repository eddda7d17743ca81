package dev.sheaf.spark.internal.value;

import org.jspecify.annotations.Nullable;

/** A row's fault, before it is known whether it fails the query or becomes NULL. */
public final class InvalidValue extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String condition;

    private InvalidValue(String condition, @Nullable String detail) {
        // No stack trace: under onInvalid=null there may be one of these per row.
        super(detail, null, false, false);
        this.condition = condition;
    }

    public static InvalidValue malformed(String detail) {
        return new InvalidValue("SHEAF_MALFORMED_VALUE", detail);
    }

    public static InvalidValue shapeMismatch(@Nullable String detail) {
        return new InvalidValue("SHEAF_SHAPE_MISMATCH", detail);
    }

    public static InvalidValue tooLarge(String detail) {
        return new InvalidValue("SHEAF_TOO_LARGE", detail);
    }

    public String condition() {
        return condition;
    }

    /** The same fault, blamed on one argument. */
    public InvalidValue in(String argument) {
        return new InvalidValue(condition, "argument " + argument + ": " + getMessage());
    }
}
