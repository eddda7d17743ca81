package dev.sheaf.kernels.cpu.internal.lanes.cholesky;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.ops.Cholesky;
import java.util.List;

/**
 * Complex {@link Cholesky} on lanes. A lower triangle is transposed by the packing, with no conjugate: A^T = U^H U gives
 * A = U^T (U^T)^H.
 */
public final class CholeskyKernelC128 extends AbstractCholeskyKernelF64 {
    private final boolean symmetrize;
    private final PackC128 a;
    private final CholeskyFactorC128 cholesky;
    private final PackingF64 packing;

    /** Allocates the scratch space. */
    public CholeskyKernelC128(Cholesky operation, Problem problem) {
        super(problem);
        int order = problem.shape().rows();
        symmetrize = operation.symmetrize();
        a = PackC128.tiled(order, order);
        cholesky = new CholeskyFactorC128(a);
        packing = (operation.lower() ? a.transposed() : a).packing();
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        packing.pack(arguments.get(0), first, count);
        if (symmetrize) {
            averageWithTranspose(a.re(), 1);
            averageWithTranspose(a.im(), -1);
        }
        cholesky.factor(count);
        a.setZeroBelowDiagonal();
        packing.unpack(result.get(FACTOR), first, count);
        report(cholesky, arguments, result, first, count);
    }
}
