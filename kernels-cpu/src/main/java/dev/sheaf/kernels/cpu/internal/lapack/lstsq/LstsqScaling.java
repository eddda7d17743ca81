package dev.sheaf.kernels.cpu.internal.lapack.lstsq;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Region;
import dev.sheaf.kernels.cpu.internal.lapack.steps.Scaling;
import java.util.Arrays;

/**
 * Copies a least-squares problem to its working matrices, scaled by powers of two, and scales the solution back. A
 * wide A is copied as its adjoint, so that the matrix to factor is always tall.
 */
final class LstsqScaling {
    private static final int NO_EXPONENT = Integer.MIN_VALUE;

    private final Matrix a;
    private final Matrix b;
    private final Matrix factors;
    private final Matrix sides;
    private final boolean wide;
    private final boolean byColumn;
    private final int headroom;
    private final int[] factorShifts;
    private final int[] sideShifts;

    /** @param byColumn whether each column to factor gets its own shift, which would change the singular values */
    LstsqScaling(Matrix a, Matrix b, Matrix factors, Matrix sides, boolean byColumn) {
        this.a = a;
        this.b = b;
        this.factors = factors;
        this.sides = sides;
        this.wide = a.rows() < a.cols();
        this.byColumn = byColumn;
        // X can exceed B by the condition number, about 1/eps at worst; as many bits again cover the sums.
        this.headroom = -2 * Math.getExponent(a.type().eps());
        this.factorShifts = new int[factors.cols()];
        this.sideShifts = new int[sides.cols()];
    }

    /** Fills the matrix to factor. Its largest entry, or that of each column, comes to lie in [1, 2). */
    void scaleFactors(Batch source, int matrix, double largest) {
        if (wide) {
            factors.loadTransposed(source, matrix, Region.ALL);
            factors.conjugate();
        }
        Matrix tall = wide ? factors : a;
        int together = byColumn ? 1 : factors.cols();
        for (int col = 0; col < factors.cols(); col += together) {
            int shift = -Scaling.exponent(byColumn ? tall.largest(col, col + 1) : largest);
            Arrays.fill(factorShifts, col, col + together, shift);
            factors.setScaled(tall, col, col + together, shift);
        }
    }

    /** Fills the right-hand sides, to match the last {@link #scaleFactors}. */
    void scaleSides() {
        for (int col = 0; col < sides.cols(); col++) {
            int exponent = wide ? scaledExponent(col) : Scaling.exponent(b.largest(col, col + 1));
            sideShifts[col] = Scaling.safeShift(b.type(), exponent, headroom);
            if (wide) {
                scaleEquations(col);
            } else {
                sides.setScaled(b, col, col + 1, sideShifts[col]);
            }
        }
    }

    void unscaleSolution() {
        for (int col = 0; col < sides.cols(); col++) {
            for (int row = 0; row < a.cols(); row++) {
                sides.set(row, col, sides.get(row, col).scaled(unknownShift(row) - sideShifts[col]));
            }
        }
    }

    /** Scaling a row of a wide A scales its equation. */
    private void scaleEquations(int col) {
        for (int row = 0; row < b.rows(); row++) {
            sides.set(row, col, b.get(row, col).scaled(sideShifts[col] + factorShifts[row]));
        }
        sides.clear(col, b.rows(), sides.rows());
    }

    /** The largest exponent in a column of B once its equations are scaled; as a number it might overflow. */
    private int scaledExponent(int col) {
        int exponent = NO_EXPONENT;
        for (int row = 0; row < b.rows(); row++) {
            double size = b.get(row, col).largestPart();
            if (size != 0) {
                exponent = Math.max(exponent, Scaling.exponent(size) + factorShifts[row]);
            }
        }
        return exponent == NO_EXPONENT ? 0 : exponent;
    }

    /** Scaling a column of a tall A scales its unknown. */
    private int unknownShift(int row) {
        return wide ? 0 : factorShifts[row];
    }
}
