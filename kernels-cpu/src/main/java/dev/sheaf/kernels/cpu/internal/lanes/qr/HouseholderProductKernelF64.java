package dev.sheaf.kernels.cpu.internal.lanes.qr;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.FiniteCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ReferringKernelF64;
import dev.sheaf.kernels.ops.HouseholderProduct;
import java.util.List;

/** {@link HouseholderProduct} on lanes. */
public final class HouseholderProductKernelF64 extends ReferringKernelF64 {
    private final GivenReflectorsF64 reflectors;
    private final PackF64 q;
    private final PackingF64 output;
    private final FiniteCheckF64 finite;

    /** Allocates the scratch space. */
    public HouseholderProductKernelF64(Problem problem) {
        super(problem);
        reflectors = new GivenReflectorsF64(problem);
        q = PackF64.tiled(problem.shape().rows(), problem.shape().cols());
        output = new PackingF64(q);
        finite = new FiniteCheckF64(q);
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        reflectors.load(arguments, first, count);
        q.setIdentity();
        reflectors.accumulate(q);
        finite.scan();
        output.unpack(result.get(0), first, count);
        for (int lane = 0; lane < count; lane++) {
            if (finite.passed(lane)) {
                result.setStatus(first + lane, Status.OK);
            } else {
                refer(arguments, result, first + lane);
            }
        }
    }
}
