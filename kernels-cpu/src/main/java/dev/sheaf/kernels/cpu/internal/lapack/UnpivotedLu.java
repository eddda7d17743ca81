package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.ops.Transpose;
import java.util.ArrayList;
import java.util.List;

/**
 * A = L U in place and without swaps, which LAPACK lacks. A plain loop factors a panel of columns, and BLAS does the rest:
 *
 * <pre>U12 = L11^-1 A12,  A22 -= L21 U12</pre>
 */
final class UnpivotedLu {
    private static final int PANEL = 16;

    private final Matrix a;
    private final List<Panel> panels = new ArrayList<>();

    private record Panel(int first, int end, Routine solve, Routine update) {}

    UnpivotedLu(Matrix a, Blas blas) {
        this.a = a;
        for (int first = 0; first < a.min(); first += PANEL) {
            int end = Math.min(first + PANEL, a.min());
            int size = end - first;
            Matrix u12 = a.block(first, end, size, a.cols() - end);
            Matrix l21 = a.block(end, first, a.rows() - end, size);
            Matrix a22 = a.block(end, end, l21.rows(), u12.cols());
            panels.add(new Panel(
                    first,
                    end,
                    blas.trsm(Region.STRICTLY_LOWER, a.block(first, first, size, size), u12),
                    blas.gemm(Complex.real(-1), Transpose.NONE, l21, Transpose.NONE, u12, Complex.ONE, a22)));
        }
    }

    /** Factors A, and tells whether it could. It gives up at a zero pivot above a non-zero entry. */
    boolean factor() {
        for (Panel panel : panels) {
            for (int step = panel.first(); step < panel.end(); step++) {
                if (!eliminate(step, panel.end())) {
                    return false;
                }
            }
            panel.solve().run();
            panel.update().run();
        }
        return true;
    }

    private boolean eliminate(int step, int endCol) {
        Complex pivot = a.get(step, step);
        for (int row = step + 1; row < a.rows(); row++) {
            if (!pivot.isZero()) {
                a.set(row, step, a.get(row, step).over(pivot));
            } else if (!a.get(row, step).isZero()) {
                return false;
            }
        }
        for (int col = step + 1; col < endCol; col++) {
            Complex top = a.get(step, col);
            for (int row = step + 1; row < a.rows(); row++) {
                a.set(row, col, a.get(row, col).minus(a.get(row, step).times(top)));
            }
        }
        return true;
    }
}
