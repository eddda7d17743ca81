package dev.sheaf.kernels.cpu.internal.lanes.solve;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ColumnSumsF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.FiniteCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.RangeCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ReferringKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.TriangleF64;
import dev.sheaf.kernels.ops.Side;
import dev.sheaf.kernels.ops.Transpose;
import dev.sheaf.kernels.ops.TriangularSolve;
import java.util.List;

/** {@link TriangularSolve} on lanes. Views turn each form into T Y = C, since X op(A) = B is op(A)^T X^T = B^T. */
public final class TriangularKernelF64 extends ReferringKernelF64 {
    private final boolean lower;
    private final PackingF64 inputOfA;
    private final TriangleF64 triangle;
    private final RangeCheckF64 diagonal;

    /** C, and then Y. */
    private final PackF64 y;

    private final PackingF64 packing;
    private final ColumnSumsF64 sides;
    private final FiniteCheckF64 finite;

    /** Allocates the scratch space. */
    public TriangularKernelF64(TriangularSolve operation, Problem problem) {
        super(problem);
        lower = operation.lower();
        int order = problem.shape().rows();
        Shape b = problem.shapes().get(1);
        boolean right = operation.side() == Side.RIGHT;
        boolean transposed = right == (operation.transpose() == Transpose.NONE);
        PackF64 t = PackF64.tiled(order, order);
        inputOfA = new PackingF64(transposed ? t.transposed() : t);
        triangle = new TriangleF64(t, lower != transposed, operation.unitDiagonal());
        diagonal = RangeCheckF64.moderate(t.diagonal().block(0, 0, operation.unitDiagonal() ? 0 : order, 1));
        y = PackF64.tiled(order, right ? b.rows() : b.cols());
        packing = new PackingF64(right ? y.transposed() : y);
        sides = new ColumnSumsF64(y);
        // Substitution carries NaN and infinity, whether from T or from overflow, to the unknowns that it finds last.
        finite = new FiniteCheckF64(
                y.block(lower != transposed ? order - 1 : 0, 0, 1, y.cols()).transposed());
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        inputOfA.packTriangle(arguments.get(0), first, count, lower);
        packing.pack(arguments.get(1), first, count);
        diagonal.scan();
        sides.checkRange();
        triangle.solve(y);
        finite.scan();
        packing.unpack(result.get(0), first, count);
        for (int lane = 0; lane < count; lane++) {
            if (diagonal.passed(lane) && sides.areModerate(lane) && finite.passed(lane)) {
                result.setStatus(first + lane, Status.OK);
            } else {
                refer(arguments, result, first + lane);
            }
        }
    }
}
