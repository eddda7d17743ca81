package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.Lu;
import dev.sheaf.kernels.ops.Qr;
import dev.sheaf.kernels.ops.Svd;
import java.util.Map;

/** Runs every operation, element type and shape on LAPACK. */
public final class LapackBackend implements Backend {
    private static final Map<Class<? extends Operation>, Solver.Factory> SOLVERS = Map.ofEntries(
            Map.entry(Lu.class, LuSolver::new),
            Map.entry(Qr.class, QrSolver::new),
            Map.entry(Svd.class, SvdSolver::new),
            Map.entry(Lstsq.class, LstsqSolver::new));

    @Override
    public String name() {
        return "lapack";
    }

    @Override
    public boolean supports(Problem problem) {
        return SOLVERS.containsKey(problem.operation().getClass());
    }

    @Override
    public Kernel prepare(Problem problem) {
        Solver.Factory factory = SOLVERS.get(problem.operation().getClass());
        if (factory == null) {
            throw new IllegalArgumentException(name() + " does not support " + problem);
        }
        OpenBlas.load();
        return new LapackKernel(problem, factory);
    }
}
