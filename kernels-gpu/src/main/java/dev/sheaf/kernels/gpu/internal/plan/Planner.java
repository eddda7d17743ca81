package dev.sheaf.kernels.gpu.internal.plan;

import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.Lu;
import dev.sheaf.kernels.ops.Qr;
import dev.sheaf.kernels.ops.Svd;
import java.util.Optional;

/** The operations that the GPU has. */
public final class Planner {
    private Planner() {}

    /** The plan for a problem, unless it is left to the CPU. */
    public static Optional<Plan> plan(Problem problem) {
        Operation operation = problem.operation();
        if (problem.isEmpty()) {
            return Optional.empty();
        } else if (operation instanceof Lu lu) {
            return Optional.of(LuPlan.of(lu, problem.type(), problem.shape()));
        } else if (operation instanceof Qr qr) {
            return QrPlan.of(qr, problem.type(), problem.shape());
        } else if (operation instanceof Svd svd) {
            return SvdPlan.of(svd, problem.type(), problem.shape());
        } else if (operation instanceof Lstsq lstsq) {
            return Optional.of(LstsqPlan.of(lstsq, problem));
        }
        return Optional.empty();
    }
}
