package dev.sheaf.kernels.cpu.internal.lapack.solve;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Lapack;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.cpu.internal.lapack.steps.MatrixSolver;
import dev.sheaf.kernels.ops.Inverse;
import java.util.List;

/** The inverse: getri, on equilibrated factors. */
public final class InverseSolver implements MatrixSolver {
    private final SquareFactors factors;
    private final Routine invert;

    public InverseSolver(Problem problem, Arena arena, Lapack lapack) {
        boolean estimates = ((Inverse) problem.operation()).estimateCondition();
        factors = SquareFactors.general(estimates, problem.shape().rows(), arena, lapack);
        invert = lapack.systems().getri(factors.packed(), factors.pivots());
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        Status status = factors.factor(arguments.get(0), matrix);
        if (status == Status.OK) {
            Matrix inverse = factors.packed();
            invert.run();
            factors.restoreOrder(inverse);
            status = factors.equilibration().storeInverse(inverse, result.get("inverse"), matrix)
                    ? Status.OK
                    : Status.OVERFLOW;
        }
        return factors.report(status, result, matrix);
    }

    @Override
    public boolean keepsOutputs(Status status) {
        return status == Status.OK || status == Status.SINGULAR;
    }
}
