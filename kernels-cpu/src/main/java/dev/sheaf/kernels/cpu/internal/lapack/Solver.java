package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import java.util.List;

/** One operation for one matrix. Its constructor allocates the operands and binds the routines to them. */
interface Solver {
    /** A solver's constructor. */
    interface Factory {
        Solver create(Problem problem, Arena arena, Lapack lapack);
    }

    /** Computes the outputs of one matrix. NaN and infinity must not reach LAPACK, which may never return. */
    Status solve(List<Batch> arguments, Result result, int matrix);

    /** Whether a matrix with this status keeps what {@link #solve} wrote. If not, its outputs become NaN. */
    default boolean keepsOutputs(Status status) {
        return status == Status.OK;
    }
}
