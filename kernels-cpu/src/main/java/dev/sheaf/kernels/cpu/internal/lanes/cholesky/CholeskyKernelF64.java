package dev.sheaf.kernels.cpu.internal.lanes.cholesky;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.ops.Cholesky;
import java.util.List;

/** {@link Cholesky} on lanes. A lower triangle is transposed by the packing, on the way in and on the way out. */
public final class CholeskyKernelF64 extends AbstractCholeskyKernelF64 {
    private final boolean symmetrize;
    private final PackF64 a;
    private final CholeskyFactorF64 cholesky;
    private final PackingF64 input;
    private final PackingF64 output;

    /** Allocates the scratch space. */
    public CholeskyKernelF64(Cholesky operation, Problem problem) {
        super(problem);
        int order = problem.shape().rows();
        symmetrize = operation.symmetrize();
        a = PackF64.tiled(order, order);
        cholesky = new CholeskyFactorF64(a);
        boolean lower = operation.lower();
        input = new PackingF64(lower ? a.transposed() : a);
        output = new PackingF64(lower ? cholesky.u().transposed() : cholesky.u());
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        input.pack(arguments.get(0), first, count);
        if (symmetrize) {
            averageWithTranspose(a, 1);
        }
        cholesky.factor(count);
        output.unpack(result.get(FACTOR), first, count);
        report(cholesky, arguments, result, first, count);
    }
}
