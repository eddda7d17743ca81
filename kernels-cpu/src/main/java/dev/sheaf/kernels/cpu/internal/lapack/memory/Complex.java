package dev.sheaf.kernels.cpu.internal.lapack.memory;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.cpu.internal.lapack.steps.Scaling;

/** The scalar of solvers that serve all four element types. A real number has {@code im} zero. */
public record Complex(double re, double im) {
    public static final Complex ZERO = real(0);
    public static final Complex ONE = real(1);

    public static Complex real(double value) {
        return new Complex(value, 0);
    }

    /** The entry that starts at an element of a batch's array. */
    public static Complex at(Batch batch, int element) {
        return new Complex(batch.get(element), batch.type().isComplex() ? batch.get(element + 1) : 0);
    }

    /** Rounds this into the entry that starts at an element of a batch's array. A real batch drops the imaginary part. */
    public void put(Batch batch, int element) {
        batch.set(element, re);
        if (batch.type().isComplex()) {
            batch.set(element + 1, im);
        }
    }

    public Complex plus(Complex other) {
        return new Complex(re + other.re, im + other.im);
    }

    public Complex minus(Complex other) {
        return new Complex(re - other.re, im - other.im);
    }

    public Complex times(Complex other) {
        return new Complex(re * other.re - im * other.im, re * other.im + im * other.re);
    }

    public Complex times(double factor) {
        return new Complex(re * factor, im * factor);
    }

    public Complex over(double divisor) {
        return new Complex(re / divisor, im / divisor);
    }

    /** Smith's division, which squares nothing and so keeps the whole exponent range. */
    public Complex over(Complex divisor) {
        if (Math.abs(divisor.im) <= Math.abs(divisor.re)) {
            double ratio = divisor.im / divisor.re;
            return new Complex(re + im * ratio, im - re * ratio).over(divisor.re + divisor.im * ratio);
        }
        double ratio = divisor.re / divisor.im;
        return new Complex(re * ratio + im, im * ratio - re).over(divisor.re * ratio + divisor.im);
    }

    public Complex conjugate() {
        return new Complex(re, -im);
    }

    /** This times 2^shift. */
    public Complex scaled(int shift) {
        return new Complex(Scaling.scale(re, shift), Scaling.scale(im, shift));
    }

    public double magnitude() {
        return im == 0 ? Math.abs(re) : Math.hypot(re, im);
    }

    /** |z|^2, for values whose scale is known to be moderate. */
    public double squaredMagnitude() {
        return re * re + im * im;
    }

    /** The larger of |re| and |im|: a measure of size that cannot overflow. */
    public double largestPart() {
        return Math.max(Math.abs(re), Math.abs(im));
    }

    public boolean isZero() {
        return re == 0 && im == 0;
    }

    /** Rounds this into an entry of a batch, counted over all its matrices, and tells whether it is finite there. */
    public boolean store(Batch target, int entry) {
        int index = entry * target.type().parts();
        boolean finite = storePart(re, target, index);
        return target.type().isComplex() ? storePart(im, target, index + 1) && finite : finite;
    }

    private static boolean storePart(double part, Batch target, int index) {
        if (target.type().isSingle()) {
            target.floats()[index] = (float) part;
            return Float.isFinite((float) part);
        }
        target.doubles()[index] = part;
        return Double.isFinite(part);
    }
}
