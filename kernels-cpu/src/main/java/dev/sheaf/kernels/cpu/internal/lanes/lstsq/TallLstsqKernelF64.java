package dev.sheaf.kernels.cpu.internal.lanes.lstsq;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ReferringKernelF64;
import dev.sheaf.kernels.ops.Lstsq;
import java.util.List;

/** Tall {@link Lstsq}. Each problem is folded into a small one with the same answers, and those share the lanes. */
public final class TallLstsqKernelF64 extends ReferringKernelF64 {
    private final RowFoldF64 fold;
    private final List<Batch> folded;
    private final LstsqKernelF64 small;
    private final boolean[] moderate = new boolean[WIDTH];
    private final Result answers;

    /** Allocates the scratch space. */
    public TallLstsqKernelF64(Lstsq operation, Problem problem) {
        super(problem);
        List<Shape> shapes = problem.shapes().stream()
                .map(shape -> new Shape(problem.shape().cols() + 1, shape.cols()))
                .toList();
        Problem reduced = new Problem(operation, problem.type(), shapes);
        fold = new RowFoldF64(problem.shape(), shapes.get(1).cols());
        folded = shapes.stream()
                .map(shape -> Batch.allocate(problem.type(), shape, WIDTH))
                .toList();
        small = new LstsqKernelF64(operation, reduced, problem.shape());
        answers = new Result(reduced, WIDTH);
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        for (int lane = 0; lane < count; lane++) {
            moderate[lane] =
                    fold.fold(arguments.get(0), arguments.get(1), first + lane, folded.get(0), folded.get(1), lane);
        }
        small.runPack(folded, answers, 0, count);
        answers.copyTo(0, result, first, count);
        for (int lane = 0; lane < count; lane++) {
            if (!moderate[lane]) {
                refer(arguments, result, first + lane);
            }
        }
    }
}
