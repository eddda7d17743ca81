package dev.sheaf.kernels.cpu.internal.lanes.qr;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ColumnSumsF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.FiniteCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ReferringKernelF64;
import dev.sheaf.kernels.ops.Ormqr;
import dev.sheaf.kernels.ops.Side;
import dev.sheaf.kernels.ops.Transpose;
import java.util.List;

/** Complex {@link Ormqr} on lanes. C op(Q) is the transpose of op(Q)^T C^T, and Q^T C is the conjugate of Q^H conj(C). */
public final class OrmqrKernelC128 extends ReferringKernelF64 {
    private final boolean adjoint;
    private final boolean conjugated;
    private final PackingF64 inputOfVectors;
    private final PackingF64 inputOfTau;

    /** The vectors below the diagonal, and their place, both as upper triangles. */
    private final PackC128 tails;

    private final PackC128 placeOfTails;
    private final PairReflectionC128 pairs;
    private final PackC128 c;
    private final PackingF64 packing;
    private final ColumnSumsF64 columns;
    private final FiniteCheckF64 finite;

    /** Allocates the scratch space. */
    public OrmqrKernelC128(Ormqr operation, Problem problem) {
        super(problem);
        int rows = problem.shape().rows();
        int count = problem.shapes().get(1).rows();
        Shape shape = problem.shapes().get(2);
        boolean right = operation.side() == Side.RIGHT;
        adjoint = right == (operation.transpose() == Transpose.NONE);
        conjugated = right != (operation.transpose() == Transpose.T);
        PackC128 packed = PackC128.tiled(rows, problem.shape().cols());
        PackC128 v = PackC128.tiled(count, rows).transposed();
        PackC128 tau = PackC128.dense(1, count);
        v.setIdentity();
        inputOfVectors = packed.packing();
        inputOfTau = tau.packing();
        tails = packed.block(1, 0, rows - 1, count).transposed();
        placeOfTails = v.block(1, 0, rows - 1, count).transposed();
        pairs = new PairReflectionC128(v, tau);
        c = PackC128.tiled(rows, right ? shape.rows() : shape.cols());
        packing = (right ? c.transposed() : c).packing();
        columns = new ColumnSumsF64(c.stacked());
        finite = new FiniteCheckF64(c.stacked());
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        inputOfVectors.pack(arguments.get(0), first, count);
        inputOfTau.pack(arguments.get(1), first, count);
        packing.pack(arguments.get(2), first, count);
        placeOfTails.copyUpper(tails);
        columns.checkRange();
        conjugateC();
        reflect();
        conjugateC();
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

    private void reflect() {
        for (int second = c.cols() - 1, last = tails.rows() - 1; second >= 0; second -= 2) {
            for (int k = 0; k <= last; k++) {
                pairs.apply(adjoint ? k : last - k, adjoint, c, Math.max(0, second - 1), second);
            }
        }
    }

    private void conjugateC() {
        if (conjugated) {
            c.conjugate();
        }
    }
}
