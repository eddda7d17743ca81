package dev.sheaf.kernels.cpu.internal.lanes.solve;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.RangeCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ReferringKernelF64;
import dev.sheaf.kernels.ops.Inverse;
import dev.sheaf.kernels.ops.Solve;
import java.util.List;

/** {@link Inverse} on lanes: U^-1 L^-1 P, for the equilibrated matrix. */
public final class InverseKernelF64 extends ReferringKernelF64 {
    private final SquareFactorsF64 factors;
    private final PackingF64 output;

    /** Allocates the scratch space. */
    public InverseKernelF64(Inverse operation, Problem problem) {
        super(problem);
        factors = new SquareFactorsF64(
                new Solve(Solve.Assume.GENERAL, operation.estimateCondition()),
                problem.shape().rows());
        output = new PackingF64(factors.inverse());
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        factors.factor(arguments.get(0), first, count);
        factors.invert();
        factors.equilibration().unscaleInverse(factors.inverse());
        output.unpack(result.get(0), first, count);
        VerdictF64 verdict = factors.verdict();
        for (int lane = 0; lane < count; lane++) {
            Status status = verdict.status(lane);
            boolean inRange = factors.normOfInverse(lane) < RangeCheckF64.LIMIT;
            if (verdict.isHard(lane) || (status == Status.OK && !inRange)) {
                refer(arguments, result, first + lane);
            } else {
                verdict.report(status, lane, result, first + lane);
            }
        }
    }
}
