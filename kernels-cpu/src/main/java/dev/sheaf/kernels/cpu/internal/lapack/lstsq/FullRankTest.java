package dev.sheaf.kernels.cpu.internal.lapack.lstsq;

import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Complex;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Lapack;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.ops.Transpose;

/**
 * LINPACK's estimate of the smallest singular value of an upper triangle R with its columns scaled to unit length.
 * With S = R D^-1, solve S^H y = e, choosing each e_i of magnitude 1 so that y grows, and then S z = y. The estimate
 * is |y| / |z|.
 */
final class FullRankTest {
    private final Matrix r;
    private final double threshold;
    private final Matrix y;
    private final double[] lengths;
    private final Routine solve;

    FullRankTest(Matrix r, double threshold, Arena arena, Lapack lapack) {
        this.r = r;
        this.threshold = threshold;
        this.y = arena.matrix(r.cols(), 1);
        this.lengths = new double[r.cols()];
        this.solve = lapack.systems().trtrs(Transpose.NONE, r, y);
    }

    /** Whether the estimate is above the threshold. */
    boolean passes() {
        int n = r.cols();
        for (int col = 0; col < n; col++) {
            lengths[col] = Math.sqrt(r.sumOfSquares(col, col + 1));
            // No diagonal entry is below the smallest singular value.
            if (Math.sqrt(r.get(col, col).squaredMagnitude()) <= threshold * lengths[col]) {
                return false;
            }
            y.set(col, 0, grow(col));
        }
        double before = y.sumOfSquares(0, n);
        solve.run();
        double after = 0;
        for (int row = 0; row < n; row++) {
            after += y.get(row, 0).times(lengths[row]).squaredMagnitude();
        }
        // An overflow on the way, to infinity or NaN, fails the comparison as it should.
        return n == 0 || before / after > threshold * threshold;
    }

    /** The next entry of y. The diagonal of a Householder R is real. */
    private Complex grow(int col) {
        double re = 0;
        double im = 0;
        for (int row = 0; row < col; row++) {
            Complex term = r.get(row, col).conjugate().times(y.get(row, 0));
            re -= term.re();
            im -= term.im();
        }
        Complex sum = new Complex(re, im);
        double magnitude = Math.sqrt(sum.squaredMagnitude());
        Complex e = magnitude == 0 ? Complex.ONE : sum.over(magnitude);
        return sum.plus(e.times(lengths[col])).over(r.get(col, col).re());
    }
}
