package dev.sheaf.spark;

/** A malformed row, or a device that cannot be used. The message starts with the condition in brackets. */
public final class SheafException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String condition;

    /** An error with the message {@code [condition] detail}. */
    public SheafException(String condition, String detail) {
        super("[" + condition + "] " + detail);
        this.condition = condition;
    }

    /** The kind of error, such as {@code SHEAF_SHAPE_MISMATCH}. */
    public String condition() {
        return condition;
    }
}
