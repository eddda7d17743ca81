package dev.sheaf.kernels.cpu.internal.lanes.lstsq;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.FiniteCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ScalesF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.TriangleF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.ReflectorsF64;
import dev.sheaf.kernels.ops.Pinv;
import java.util.List;

/**
 * {@link Pinv} on lanes, as least squares against the identity. For a matrix that is not wide, A = Q R gives
 * (A^+)^T = Q (R^T)^+. A wide one is transposed. Only a lane that is near singular needs singular vectors.
 */
public final class PinvKernelF64 extends PackKernelF64 {
    private static final int INVERSE = 0;
    private static final int RANK = 1;

    private final PackF64 tall;
    private final PackingF64 input;
    private final ScalesF64 scale;
    private final ReflectorsF64 qr;
    private final TriangleF64 triangle;
    private final TruncatedSolverF64 truncated;

    /** The transpose of the pseudo-inverse of {@link #tall}. */
    private final PackF64 x;

    private final PackF64 topOfX;
    private final FiniteCheckF64 finite;
    private final PackingF64 output;

    /** Allocates the scratch space. */
    public PinvKernelF64(Pinv operation, Problem problem) {
        Shape shape = problem.shape();
        boolean wide = shape.rows() < shape.cols();
        int order = shape.min();
        tall = PackF64.tiled(shape.max(), order);
        input = new PackingF64(wide ? tall.transposed() : tall);
        scale = ScalesF64.uniform(order);
        qr = new ReflectorsF64(tall);
        PackF64 r = tall.block(0, 0, order, order);
        triangle = new TriangleF64(r.transposed(), true, false);
        truncated = new TruncatedSolverF64(r, true, order, (double) operation.cutoff(problem.type(), shape));
        x = PackF64.tiled(shape.max(), order);
        topOfX = x.block(0, 0, order, order);
        finite = new FiniteCheckF64(x);
        output = new PackingF64(wide ? x : x.transposed());
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        input.pack(arguments.get(0), first, count);
        scale.measure(tall);
        scale.divide(tall, tall);
        qr.factor();
        truncated.factor(count);
        x.setIdentity();
        truncated.solve(topOfX, count);
        triangle.solve(topOfX);
        truncated.overrule(topOfX, count);
        qr.multiply(x);
        scale.divide(x, x);
        finite.scan();
        output.unpack(result.get(INVERSE), first, count);
        for (int lane = 0; lane < count; lane++) {
            int matrix = first + lane;
            if (!Double.isFinite(scale.get(0, lane))) {
                result.fail(matrix, Status.NON_FINITE);
            } else if (!truncated.svd().converged(lane)) {
                result.fail(matrix, Status.NO_CONVERGENCE);
            } else if (!finite.passed(lane)) {
                result.fail(matrix, Status.OVERFLOW);
            } else {
                result.get(RANK).ints()[matrix] = truncated.rank(lane);
                result.setStatus(matrix, Status.OK);
            }
        }
    }
}
