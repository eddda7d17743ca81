package dev.sheaf.kernels.cpu.internal.lanes.solve;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.RangeCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ReferringKernelF64;
import dev.sheaf.kernels.cpu.internal.lapack.steps.Scaling;
import dev.sheaf.kernels.ops.Solve;
import java.util.List;

/** Complex {@link Det} on lanes, as {@link DetKernelF64}. */
public final class DetKernelC128 extends ReferringKernelF64 {
    private static final int DET = 0;
    private static final int SIGN = 1;
    private static final int LOGABSDET = 2;

    private final SquareFactorsC128 factors;
    private final PackC128 pivots;
    private final RangeCheckF64 range;

    /** Allocates the scratch space. */
    public DetKernelC128(Problem problem) {
        super(problem);
        factors = new SquareFactorsC128(
                new Solve(Solve.Assume.GENERAL, false), problem.shape().rows());
        pivots = factors.pivots();
        range = RangeCheckF64.moderate(pivots);
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        factors.factor(arguments.get(0), first, count);
        range.scan();
        for (int lane = 0; lane < count; lane++) {
            if (factors.verdict().isHard(lane) || !range.passed(lane)) {
                refer(arguments, result, first + lane);
            } else {
                multiplyPivots(lane, result, first + lane);
            }
        }
    }

    private void multiplyPivots(int lane, Result result, int matrix) {
        VerdictF64 verdict = factors.verdict();
        double re = 1;
        double im = 0;
        int exponent = 0;
        for (int k = 0; k < pivots.rows(); k++) {
            int sign = 1 - 2 * Integer.signum(verdict.elimination().pivotRow(k, lane) - k);
            double x = sign * pivots.re().get(k, 0, lane);
            double y = sign * pivots.im().get(k, 0, lane);
            double nextRe = re * x - im * y;
            double nextIm = re * y + im * x;
            int carry = Math.getExponent(Math.abs(nextRe) + Math.abs(nextIm));
            re = (double) Scaling.scale(nextRe, -carry);
            im = (double) Scaling.scale(nextIm, -carry);
            exponent += carry - verdict.equilibration().shift(k, lane);
        }
        double magnitude = (double) Math.sqrt(re * re + im * im);
        write(Math.scalb(re, exponent), Math.scalb(im, exponent), result.get(DET), matrix);
        write(re / magnitude, im / magnitude, result.get(SIGN), matrix);
        result.get(LOGABSDET).doubles()[matrix] = (double) (Math.log(magnitude) + exponent * Math.log(2));
        result.setStatus(matrix, Status.OK);
    }

    private static void write(double re, double im, Batch target, int matrix) {
        target.doubles()[2 * matrix] = re;
        target.doubles()[2 * matrix + 1] = im;
    }
}
