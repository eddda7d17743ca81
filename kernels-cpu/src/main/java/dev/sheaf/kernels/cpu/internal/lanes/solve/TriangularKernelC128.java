package dev.sheaf.kernels.cpu.internal.lanes.solve;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ColumnSumsF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.FiniteCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.RangeCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ReferringKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.TriangleC128;
import dev.sheaf.kernels.ops.Side;
import dev.sheaf.kernels.ops.Transpose;
import dev.sheaf.kernels.ops.TriangularSolve;
import java.util.List;

/** Complex {@link TriangularSolve} on lanes, as {@link TriangularKernelF64}. conj(T) Y = C is T conj(Y) = conj(C). */
public final class TriangularKernelC128 extends ReferringKernelF64 {
    private final boolean lower;
    private final boolean conjugated;
    private final PackingF64 inputOfA;
    private final TriangleC128 triangle;

    private final RangeCheckF64 diagonal;

    /** C, and then Y; and the same as a lower triangle meets it. */
    private final PackC128 y;

    private final PackC128 downwards;
    private final PackingF64 packing;
    private final ColumnSumsF64 sides;
    private final FiniteCheckF64 finite;

    /** Allocates the scratch space. */
    public TriangularKernelC128(TriangularSolve operation, Problem problem) {
        super(problem);
        int order = problem.shape().rows();
        Shape b = problem.shapes().get(1);
        boolean right = operation.side() == Side.RIGHT;
        boolean transposed = right == (operation.transpose() == Transpose.NONE);
        lower = operation.lower();
        conjugated = operation.transpose() == Transpose.H;
        PackC128 t = PackC128.tiled(order, order);
        inputOfA = (transposed ? t.transposed() : t).packing();
        triangle = new TriangleC128(lower != transposed ? t : t.reversed(), operation.unitDiagonal());
        diagonal = RangeCheckF64.moderate(t.diagonal().block(0, 0, operation.unitDiagonal() ? 0 : order, 1));
        y = PackC128.tiled(order, right ? b.rows() : b.cols());
        downwards = lower != transposed ? y : y.reversed();
        packing = (right ? y.transposed() : y).packing();
        sides = new ColumnSumsF64(y.stacked());
        finite = new FiniteCheckF64(y.stacked());
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        inputOfA.packTriangle(arguments.get(0), first, count, lower);
        packing.pack(arguments.get(1), first, count);
        diagonal.scan();
        sides.checkRange();
        triangle.invertDiagonal();
        conjugateSides();
        triangle.solve(downwards);
        conjugateSides();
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

    private void conjugateSides() {
        if (conjugated) {
            y.conjugate();
        }
    }
}
