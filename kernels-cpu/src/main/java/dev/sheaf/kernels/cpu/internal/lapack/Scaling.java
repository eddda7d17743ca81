package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.ElementType;

/** Chooses the powers of two, called shifts, that keep a computation clear of overflow and underflow. */
final class Scaling {
    /** Bits of room for norms and sums, which exceed the largest entry by up to the root of the number of entries. */
    private static final int HEADROOM = 16;

    private static final int SUBNORMAL_LIFT = 64;

    private Scaling() {}

    /** The shift that makes a matrix with this largest entry safe to factor. It is 0 for all but extreme scales. */
    static int safeShift(ElementType type, double largest) {
        return safeShift(type, exponent(largest), HEADROOM);
    }

    /**
     * The shift that leaves {@code headroom} bits above an exponent. Shifting up loses nothing, so tiny values go all
     * the way to 1. Shifting down can flush the smallest entries, so huge ones move no further than they must.
     */
    static int safeShift(ElementType type, int exponent, int headroom) {
        int max = type.isSingle() ? Float.MAX_EXPONENT : Double.MAX_EXPONENT;
        return exponent < -max / 2 ? -exponent : Math.min(0, max - headroom - exponent);
    }

    /** The binary exponent of a finite magnitude, subnormal or not; 0 for zero. */
    static int exponent(double magnitude) {
        if (magnitude >= Double.MIN_NORMAL) {
            return Math.getExponent(magnitude);
        }
        return magnitude == 0 ? 0 : Math.getExponent(Math.scalb(magnitude, SUBNORMAL_LIFT)) - SUBNORMAL_LIFT;
    }

    /** The smallest normal number. */
    static double safeMin(ElementType type) {
        return type.isSingle() ? Float.MIN_NORMAL : Double.MIN_NORMAL;
    }
}
