package dev.sheaf.kernels.cpu.internal.lapack.steps;

import dev.sheaf.kernels.cpu.internal.lapack.memory.Complex;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Runs;
import dev.sheaf.kernels.ops.Svd;

/**
 * Fixes the free sign, or phase, of unit vectors: the first entry near the largest becomes real and positive.
 *
 * @param inRows whether the vectors are the rows of the matrix, not its columns
 */
public record SignRule(Matrix vectors, boolean inRows) {
    /** Turns one vector, and returns the phase by which it has been divided. */
    public Complex apply(int vector) {
        int lead = leadingEntry(vector);
        Complex entry = get(vector, lead);
        if (entry.im() == 0 && entry.re() > 0) {
            return Complex.ONE;
        }
        double magnitude = Math.sqrt(entry.squaredMagnitude());
        Complex phase = entry.over(magnitude);
        turn(vector, phase.conjugate());
        set(vector, lead, Complex.real(magnitude));
        return phase;
    }

    /** Multiplies one vector by a phase. */
    public void turn(int vector, Complex phase) {
        boolean complex = vectors.type().isComplex();
        for (int at = index(vector, 0), end = index(vector, length()), step = index(0, 1); at != end; at += step) {
            double re = vectors.part(at);
            double im = complex ? vectors.part(at + 1) : 0;
            vectors.setPart(at, re * phase.re() - im * phase.im());
            if (complex) {
                vectors.setPart(at + 1, re * phase.im() + im * phase.re());
            }
        }
    }

    private int leadingEntry(int vector) {
        long largest = 0;
        for (int at = index(vector, 0), end = index(vector, length()), step = index(0, 1); at != end; at += step) {
            largest = Math.max(largest, Runs.magnitudeBits(squareAt(at)));
        }
        double least = Svd.SIGN_THRESHOLD * Svd.SIGN_THRESHOLD * Double.longBitsToDouble(largest);
        int lead = 0;
        while (squareAt(index(vector, lead)) < least) {
            lead++;
        }
        return lead;
    }

    private double squareAt(int index) {
        double re = vectors.part(index);
        double im = vectors.type().isComplex() ? vectors.part(index + 1) : 0;
        return re * re + im * im;
    }

    private int index(int vector, int i) {
        return inRows ? vectors.index(vector, i) : vectors.index(i, vector);
    }

    private int length() {
        return inRows ? vectors.cols() : vectors.rows();
    }

    private Complex get(int vector, int i) {
        return vectors.get(inRows ? vector : i, inRows ? i : vector);
    }

    private void set(int vector, int i, Complex value) {
        vectors.set(inRows ? vector : i, inRows ? i : vector, value);
    }
}
