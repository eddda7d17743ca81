package dev.sheaf.kernels;

import java.util.Locale;

/** How one matrix fared. Numerical trouble is a status, never an exception. */
public enum Status {
    /** The outputs are valid. */
    OK,
    /** The input holds a NaN or an infinity. */
    NON_FINITE,
    /** A pivot is zero, or the matrix is singular to working precision. */
    SINGULAR,
    /** A leading minor is not positive. */
    NOT_POSITIVE_DEFINITE,
    /** The method needs full rank, which the matrix lacks. */
    RANK_DEFICIENT,
    /** An iteration ran out of steps. */
    NO_CONVERGENCE,
    /** A factor or solution does not fit the element type. */
    OVERFLOW;

    /** The name that SQL results show, such as {@code non_finite}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
