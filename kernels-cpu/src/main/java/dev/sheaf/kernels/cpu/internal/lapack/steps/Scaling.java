package dev.sheaf.kernels.cpu.internal.lapack.steps;

import dev.sheaf.kernels.ElementType;

/** Chooses the powers of two, called shifts, that keep a computation clear of overflow and underflow. */
public final class Scaling {
    /** Bits of room for norms and sums, which exceed the largest entry by up to the root of the number of entries. */
    public static final int HEADROOM = 16;

    private static final int SUBNORMAL_LIFT = 64;
    private static final int FRACTION_BITS = 52;

    private Scaling() {}

    /** The shift that makes a matrix with this largest entry safe to factor. It is 0 for all but extreme scales. */
    public static int safeShift(ElementType type, double largest) {
        return safeShift(type, exponent(largest), HEADROOM);
    }

    /**
     * The shift that leaves {@code headroom} bits above an exponent. Shifting up loses nothing, so tiny values go all
     * the way to 1. Shifting down can flush the smallest entries, so huge ones move no further than they must.
     */
    public static int safeShift(ElementType type, int exponent, int headroom) {
        int max = maxExponent(type);
        return exponent < -max / 2 ? -exponent : Math.min(0, max - headroom - exponent);
    }

    /** The shift that brings an extreme exponent to 0, so that products and reciprocals are safe too. */
    public static int moderateShift(ElementType type, int exponent) {
        return Math.abs(exponent) > maxExponent(type) / 4 ? -exponent : 0;
    }

    /** Whether a magnitude is neither zero nor so extreme that {@link #moderateShift} would move it. */
    public static boolean isModerate(ElementType type, double magnitude) {
        return Math.abs(Math.getExponent(magnitude)) <= maxExponent(type) / 4;
    }

    /** As much of a shift as a number with this exponent can take without losing a bit. */
    public static int exactShift(ElementType type, int exponent, int shift) {
        int max = maxExponent(type);
        return Math.max(Math.min(0, 1 - max - exponent), Math.min(shift, max - exponent));
    }

    /** A value times 2^shift. One multiplication serves wherever the factor itself is a normal number. */
    public static double scale(double value, int shift) {
        return Math.abs(shift) < Double.MAX_EXPONENT
                ? value * Double.longBitsToDouble((long) (shift + Double.MAX_EXPONENT) << FRACTION_BITS)
                : Math.scalb(value, shift);
    }

    /** The binary exponent of a finite magnitude, subnormal or not; 0 for zero. */
    public static int exponent(double magnitude) {
        if (magnitude >= Double.MIN_NORMAL) {
            return Math.getExponent(magnitude);
        }
        return magnitude == 0 ? 0 : Math.getExponent(Math.scalb(magnitude, SUBNORMAL_LIFT)) - SUBNORMAL_LIFT;
    }

    /** The smallest normal number. */
    public static double safeMin(ElementType type) {
        return type.isSingle() ? Float.MIN_NORMAL : Double.MIN_NORMAL;
    }

    /** That of the largest finite number. */
    public static int maxExponent(ElementType type) {
        return type.isSingle() ? Float.MAX_EXPONENT : Double.MAX_EXPONENT;
    }
}
