package dev.sheaf.kernels.cpu.internal.lanes.solve;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ColumnSumsF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.FiniteCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ReferringKernelF64;
import dev.sheaf.kernels.internal.Reuse;
import dev.sheaf.kernels.ops.Inverse;
import dev.sheaf.kernels.ops.Solve;
import java.util.List;

/** Complex {@link Solve} on lanes, and {@link Inverse}, for which B is the identity. While the packs of A repeat, they are factored once. */
public final class SolveKernelC128 extends ReferringKernelF64 {
    private final Reuse reuse = new Reuse(WIDTH);
    private final SquareFactorsC128 factors;

    /** B, and then X. */
    private final PackC128 x;

    private final PackC128 reversedX;
    private final PackingF64 packing;
    private final ColumnSumsF64 sides;
    private final FiniteCheckF64 finite;

    /** Allocates the scratch space. */
    public SolveKernelC128(Inverse operation, Problem problem) {
        this(new Solve(Solve.Assume.GENERAL, operation.estimateCondition()), problem);
    }

    /** Allocates the scratch space. */
    public SolveKernelC128(Solve operation, Problem problem) {
        super(problem);
        Shape b = problem.shapes().get(problem.shapes().size() - 1);
        factors = new SquareFactorsC128(operation, b.rows());
        x = PackC128.tiled(b.rows(), b.cols());
        reversedX = x.reversed();
        packing = x.packing();
        sides = new ColumnSumsF64(x.stacked());
        finite = new FiniteCheckF64(x.stacked());
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        if (!reuse.holds(arguments.get(0), first, count)) {
            factors.factor(arguments.get(0), first, count);
        }
        if (arguments.size() == 1) {
            x.setIdentity();
        } else {
            packing.pack(arguments.get(1), first, count);
        }
        sides.checkRange();
        factors.solve(x, reversedX);
        finite.scan();
        packing.unpack(result.get(0), first, count);
        VerdictF64 verdict = factors.verdict();
        for (int lane = 0; lane < count; lane++) {
            Status status = verdict.status(lane);
            if (verdict.isHard(lane) || !sides.areModerate(lane) || (status == Status.OK && !finite.passed(lane))) {
                refer(arguments, result, first + lane);
            } else {
                verdict.report(status, lane, result, first + lane);
            }
        }
    }
}
