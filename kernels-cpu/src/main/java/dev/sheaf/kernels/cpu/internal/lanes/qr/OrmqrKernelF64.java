package dev.sheaf.kernels.cpu.internal.lanes.qr;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ColumnSumsF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.FiniteCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ReferringKernelF64;
import dev.sheaf.kernels.ops.Ormqr;
import dev.sheaf.kernels.ops.Side;
import dev.sheaf.kernels.ops.Transpose;
import java.util.List;

/** {@link Ormqr} on lanes. From the right it works on the transpose, since C op(Q) = (op(Q)^T C^T)^T. */
public final class OrmqrKernelF64 extends ReferringKernelF64 {
    private final GivenReflectorsF64 reflectors;
    private final boolean transposed;
    private final PackF64 c;
    private final PackingF64 packing;
    private final ColumnSumsF64 columns;
    private final FiniteCheckF64 finite;

    /** Allocates the scratch space. */
    public OrmqrKernelF64(Ormqr operation, Problem problem) {
        super(problem);
        Shape shape = problem.shapes().get(2);
        boolean right = operation.side() == Side.RIGHT;
        reflectors = new GivenReflectorsF64(problem);
        transposed = right == (operation.transpose() == Transpose.NONE);
        c = PackF64.tiled(problem.shape().rows(), right ? shape.rows() : shape.cols());
        packing = new PackingF64(right ? c.transposed() : c);
        columns = new ColumnSumsF64(c);
        finite = new FiniteCheckF64(c);
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        reflectors.load(arguments, first, count);
        packing.pack(arguments.get(2), first, count);
        columns.checkRange();
        reflectors.multiply(transposed, c);
        finite.scan();
        packing.unpack(result.get(0), first, count);
        for (int lane = 0; lane < count; lane++) {
            if (columns.areModerate(lane) && finite.passed(lane)) {
                result.setStatus(first + lane, Status.OK);
            } else {
                refer(arguments, result, first + lane);
            }
        }
    }
}
