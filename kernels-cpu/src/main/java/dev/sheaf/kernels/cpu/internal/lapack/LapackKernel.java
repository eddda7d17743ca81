package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.List;

/** Runs a solver over a batch, and owns its native memory. */
final class LapackKernel implements Kernel {
    private static final Cleaner CLEANER = Cleaner.create();

    private final Cleaner.Cleanable memory;
    private final Solver solver;
    private boolean closed;

    LapackKernel(Problem problem, Solver.Factory factory) {
        OpenBlas.load();
        Arena arena = new Arena(problem.type());
        this.memory = CLEANER.register(this, arena::free);
        try {
            this.solver = factory.create(problem, arena, Lapack.on(arena));
        } catch (RuntimeException | Error e) {
            memory.clean();
            throw e;
        }
    }

    @Override
    public void run(List<Batch> arguments, Result result) {
        if (closed) {
            throw new IllegalStateException("the kernel is closed");
        }
        for (int matrix = 0; matrix < arguments.get(0).count(); matrix++) {
            Status status = solver.solve(arguments, result, matrix);
            if (solver.keepsOutputs(status)) {
                result.setStatus(matrix, status);
            } else {
                result.fail(matrix, status);
            }
        }
        // The cleaner frees a kernel that nobody closes, and must not do so under a running routine.
        Reference.reachabilityFence(this);
    }

    @Override
    public void close() {
        closed = true;
        memory.clean();
    }
}
