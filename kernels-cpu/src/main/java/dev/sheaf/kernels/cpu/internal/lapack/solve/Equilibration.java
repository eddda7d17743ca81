package dev.sheaf.kernels.cpu.internal.lapack.solve;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.steps.Scaling;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Scales the equations and unknowns of A X = B by powers of two, which is exact: (R A C) (C^-1 X S) = R B S for diagonal
 * R, C and S. It works on exponents, since a scale or a half-scaled entry might not fit the element type.
 */
final class Equilibration {
    private static final int NO_EXPONENT = Integer.MIN_VALUE;

    private final Matrix a;
    private final int[] rowShifts;
    private final int[] colShifts;
    private final int[] sideShifts;

    /** Made on first use, since only a general matrix has one. */
    private @Nullable ModerateBalance moderateBalance;

    /** Whether that balanced the last matrix. */
    private boolean moderate;

    /** Whether R or C may differ from the identity. */
    private boolean scales;

    /** @param a a row for each equation */
    Equilibration(Matrix a, int sides) {
        this.a = a;
        rowShifts = new int[a.rows()];
        colShifts = new int[a.rows()];
        sideShifts = new int[sides];
    }

    /** Loads A, and brings the largest entry of each row, and then of each column, into [1, 2). Tells whether it is finite. */
    boolean loadBalanced(Batch source, int matrix) {
        scales = true;
        if (moderateBalance == null) {
            moderateBalance = new ModerateBalance(a);
        }
        moderate = moderateBalance.load(source, matrix, rowShifts, colShifts);
        if (moderate) {
            return true;
        }
        if (!Double.isFinite(a.load(source, matrix))) {
            return false;
        }
        for (int row = 0; row < a.rows(); row++) {
            rowShifts[row] = -Scaling.exponent(a.largestInRow(row));
        }
        for (int col = 0; col < a.cols(); col++) {
            colShifts[col] = -scaledExponent(a, col);
        }
        a.scale(rowShifts, colShifts);
        return true;
    }

    /** Brings the diagonal into [1, 4), and keeps a Hermitian matrix so. Only an indefinite one can overflow. */
    void balanceDiagonal() {
        scales = true;
        for (int i = 0; i < a.rows(); i++) {
            rowShifts[i] = -Math.floorDiv(exponentAt(i, i), 2);
            colShifts[i] = rowShifts[i];
        }
        a.scale(rowShifts, colShifts);
    }

    /** Leaves A as it is. */
    void reset() {
        if (scales) {
            Arrays.fill(rowShifts, 0);
            scales = false;
        }
    }

    /** Brings extreme diagonal entries near 1, since trsm multiplies by their reciprocals. */
    void moderateDiagonal() {
        moderate(row -> exponentAt(row, row));
    }

    /** Brings the largest entry of each extreme row near 1. */
    void moderateRows() {
        moderate(row -> Scaling.exponent(a.largestInRow(row)));
    }

    /** B = R B S, where S moves only the columns that would be extreme. */
    void scaleSides(Matrix b) {
        for (int col = 0; col < b.cols(); col++) {
            sideShifts[col] = Scaling.safeShift(b.type(), scaledExponent(b, col), Scaling.HEADROOM);
        }
        scale(b, rowShifts);
    }

    /** Undoes the scaling in the solution for the last {@link #scaleSides}. */
    void unscaleSolution(Matrix x) {
        for (int col = 0; col < sideShifts.length; col++) {
            sideShifts[col] = -sideShifts[col];
        }
        scale(x, colShifts);
    }

    /** Stores A^-1 = C (R A C)^-1 R, and tells whether it is finite. */
    boolean storeInverse(Matrix inverse, Batch target, int matrix) {
        if (moderate && moderateBalance != null) {
            return moderateBalance.storeInverse(inverse, target, matrix, rowShifts, colShifts);
        }
        inverse.scale(colShifts, rowShifts);
        return inverse.store(target, matrix);
    }

    /** The power of two by which the determinant has been multiplied. */
    int determinantShift() {
        int shift = 0;
        for (int i = 0; i < a.rows(); i++) {
            shift += rowShifts[i] + colShifts[i];
        }
        return shift;
    }

    private void scale(Matrix sides, int[] shifts) {
        boolean moves = scales;
        for (int shift : sideShifts) {
            moves |= shift != 0;
        }
        if (moves) {
            sides.scale(shifts, sideShifts);
        }
    }

    private void moderate(IntUnaryOperator exponentOfRow) {
        scales = true;
        for (int row = 0; row < a.rows(); row++) {
            int shift = Scaling.moderateShift(a.type(), exponentOfRow.applyAsInt(row));
            for (int col = 0; shift != 0 && col < a.cols(); col++) {
                if (!a.get(row, col).isZero()) {
                    shift = Scaling.exactShift(a.type(), exponentAt(row, col), shift);
                }
            }
            rowShifts[row] = shift;
        }
        a.scaleRows(rowShifts);
    }

    private int exponentAt(int row, int col) {
        return Scaling.exponent(a.largestPart(row, col));
    }

    /** The largest exponent in a column once the rows are scaled; 0 for a column of zeros. */
    private int scaledExponent(Matrix matrix, int col) {
        if (!scales) {
            return Scaling.exponent(matrix.largest(col, col + 1));
        }
        int exponent = NO_EXPONENT;
        for (int row = 0; row < matrix.rows(); row++) {
            double size = matrix.largestPart(row, col);
            if (size != 0) {
                exponent = Math.max(exponent, Scaling.exponent(size) + rowShifts[row]);
            }
        }
        return exponent == NO_EXPONENT ? 0 : exponent;
    }
}
