package dev.sheaf.kernels;

/** The type of a matrix's entries. A complex entry is stored as its real part, then its imaginary part. */
public enum ElementType {
    /** Single precision. */
    F32,
    /** Double precision. */
    F64,
    /** Complex, single precision. */
    C64,
    /** Complex, double precision. */
    C128,
    /** Pivots, ranks and other integer outputs. Never an input. */
    I32;

    /** The floating type with these two properties. */
    public static ElementType of(boolean single, boolean complex) {
        if (complex) {
            return single ? C64 : C128;
        }
        return single ? F32 : F64;
    }

    /** Whether the parts are {@code float}s. */
    public boolean isSingle() {
        return this == F32 || this == C64;
    }

    /** Whether an entry has an imaginary part. */
    public boolean isComplex() {
        return this == C64 || this == C128;
    }

    /** Array elements per entry. */
    public int parts() {
        return isComplex() ? 2 : 1;
    }

    /** Bytes per entry. */
    public int bytes() {
        return parts() * (this == F64 || this == C128 ? Double.BYTES : Float.BYTES);
    }

    /** The real type of the same precision. */
    public ElementType real() {
        return of(isSingle(), false);
    }

    /** The narrowest floating type that holds both this and {@code other}. */
    public ElementType widen(ElementType other) {
        return of(isSingle() && other.isSingle(), isComplex() || other.isComplex());
    }

    /** The distance from 1 to the next number: 2^-52, or 2^-23 in single precision. */
    public double eps() {
        return isSingle() ? Math.ulp(1f) : Math.ulp(1d);
    }
}
