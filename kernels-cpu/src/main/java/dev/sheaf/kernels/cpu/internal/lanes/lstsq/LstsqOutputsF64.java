package dev.sheaf.kernels.cpu.internal.lanes.lstsq;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.FiniteCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.ops.Lstsq;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the solutions of a scaled pack, real or complex, to the outputs of {@link Lstsq} and their statuses. */
final class LstsqOutputsF64 {
    private static final int SOLUTION = 0;
    private static final int RESIDUALS = 1;
    private static final int RANK = 2;
    private static final int SINGULAR_VALUES = 3;

    private final boolean writesSingularValues;
    private final PackF64 x;
    private final PackingF64 outputOfX;
    private final ProblemScalingF64 scaling;
    private final @Nullable DeficiencyTestF64 deficiency;
    private final @Nullable TruncatedSolverF64 truncated;
    private final @Nullable ResidualsF64 residuals;
    private final FiniteCheckF64 finite;

    /** A complex {@code x} comes with its parts stacked. */
    LstsqOutputsF64(
            Lstsq operation,
            PackF64 x,
            PackingF64 outputOfX,
            ProblemScalingF64 scaling,
            @Nullable DeficiencyTestF64 deficiency,
            @Nullable TruncatedSolverF64 truncated,
            @Nullable ResidualsF64 residuals) {
        writesSingularValues = operation.computesSingularValues();
        this.x = x;
        this.outputOfX = outputOfX;
        this.scaling = scaling;
        this.deficiency = deficiency;
        this.truncated = truncated;
        this.residuals = residuals;
        finite = new FiniteCheckF64(x);
    }

    void write(List<Batch> arguments, Result result, int first, int count) {
        scaling.unscale(x, count);
        finite.scan();
        outputOfX.unpack(result.get(SOLUTION), first, count);
        if (residuals != null) {
            residuals.write(result.get(RESIDUALS), first, count);
        }
        for (int lane = 0; lane < count; lane++) {
            int matrix = first + lane;
            Status status = finish(lane, result, matrix);
            if (status == Status.OK) {
                result.setStatus(matrix, status);
            } else {
                boolean badInput = PackKernelF64.causeOfNonFinite(arguments, matrix) == Status.NON_FINITE;
                result.fail(matrix, badInput ? Status.NON_FINITE : status);
            }
        }
    }

    /** Writes the rank and the singular values, and gives the status that finite input would have. */
    private Status finish(int lane, Result result, int matrix) {
        if (deficiency != null && !deficiency.passed(lane)) {
            return Status.RANK_DEFICIENT;
        }
        if (truncated != null) {
            if (!truncated.svd().converged(lane)) {
                return Status.NO_CONVERGENCE;
            }
            result.get(RANK).ints()[matrix] = truncated.rank(lane);
            if (writesSingularValues
                    && !truncated
                            .svd()
                            .writeValues(lane, scaling.scaleOfA(lane), result.get(SINGULAR_VALUES), matrix)) {
                return Status.OVERFLOW;
            }
        }
        return scaling.isFinite(lane) && finite.passed(lane) ? Status.OK : Status.OVERFLOW;
    }
}
