package dev.sheaf.kernels.cpu.internal.lanes.pack;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import java.util.List;

/**
 * A kernel that leaves hard matrices to LAPACK: those that are not finite, or come near the ends of the range. Its own
 * steps then need no care for overflow. What is hard must follow from the matrix alone.
 */
public abstract class ReferringKernelF64 extends PackKernelF64 {
    private final Referral referral;

    /** Prepares nothing yet. */
    protected ReferringKernelF64(Problem problem) {
        referral = Referral.toLapack(problem);
    }

    /** Replaces a matrix's outputs and status with LAPACK's. */
    protected final void refer(List<Batch> arguments, Result result, int matrix) {
        referral.run(arguments, result, matrix);
    }

    @Override
    public final void close() {
        referral.close();
    }
}
