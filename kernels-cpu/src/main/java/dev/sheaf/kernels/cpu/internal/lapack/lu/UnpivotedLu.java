package dev.sheaf.kernels.cpu.internal.lapack.lu;

import dev.sheaf.kernels.cpu.internal.lapack.memory.Complex;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Region;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Blas;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.ops.Transpose;
import java.util.ArrayList;
import java.util.List;

/**
 * A = L U in place and without swaps, which LAPACK lacks. The columns are halved until a plain loop can factor them, and
 * BLAS joins the halves:
 *
 * <pre>U12 = L11^-1 A12,  A22 -= L21 U12</pre>
 */
final class UnpivotedLu {
    private static final int PANEL = 4;

    private final Matrix a;
    private final Blas blas;
    private final List<Routine> steps = new ArrayList<>();

    UnpivotedLu(Matrix a, Blas blas) {
        this.a = a;
        this.blas = blas;
        plan(0, a.min());
        join(0, a.min(), a.cols());
    }

    /** Factors A, and tells whether it could. It gives up at a zero pivot above a non-zero entry. */
    boolean factor() {
        return steps.stream().allMatch(Routine::run);
    }

    private void plan(int first, int end) {
        if (end - first <= PANEL) {
            steps.add(() -> eliminate(first, end));
            return;
        }
        int middle = first + (end - first + PANEL) / (2 * PANEL) * PANEL;
        plan(first, middle);
        join(first, middle, end);
        plan(middle, end);
    }

    /** Applies the steps from {@code first} to {@code middle} to the columns from there to {@code end}. */
    private void join(int first, int middle, int end) {
        int size = middle - first;
        Matrix u12 = a.block(first, middle, size, end - middle);
        Matrix l21 = a.block(middle, first, a.rows() - middle, size);
        Matrix a22 = a.block(middle, middle, l21.rows(), u12.cols());
        steps.add(blas.trsm(Region.STRICTLY_LOWER, a.block(first, first, size, size), u12));
        steps.add(blas.gemm(Complex.real(-1), Transpose.NONE, l21, Transpose.NONE, u12, Complex.ONE, a22));
    }

    /** Returns the step at which it gave up, counted from 1, or else 0. */
    private int eliminate(int first, int end) {
        for (int step = first; step < end; step++) {
            if (hasZeroPivotAboveNonZero(step)) {
                return step + 1;
            }
            a.eliminateBelow(step, end);
        }
        return 0;
    }

    private boolean hasZeroPivotAboveNonZero(int step) {
        for (int row = step + 1; row < a.rows() && a.get(step, step).isZero(); row++) {
            if (!a.get(row, step).isZero()) {
                return true;
            }
        }
        return false;
    }
}
