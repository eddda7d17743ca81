package dev.sheaf.kernels.cpu.internal.lanes.lstsq;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.Referral;
import dev.sheaf.kernels.ops.Lstsq;
import java.util.Arrays;
import java.util.List;

/** Tall {@link Lstsq}. Each problem is folded into a small one with the same answers, and those share the lanes. */
public final class TallLstsqKernelF64 extends PackKernelF64 {
    private final RowFoldF64 fold;
    private final List<Batch> folded;
    private final LstsqKernelF64 small;
    private final Referral careful;
    private final int[] hard = new int[WIDTH];
    private final Result answers;

    /** @param fitsPacks whether hard problems stay on lanes, where rows of zeros leave their bits alone too */
    public TallLstsqKernelF64(Lstsq operation, Problem problem, boolean fitsPacks) {
        careful = fitsPacks ? new Referral(() -> new LstsqKernelF64(operation, problem)) : Referral.toLapack(problem);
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
        int hardCount = 0;
        for (int lane = 0; lane < count; lane++) {
            if (!fold.fold(arguments.get(0), arguments.get(1), first + lane, folded.get(0), folded.get(1), lane)) {
                hard[hardCount++] = first + lane;
            }
        }
        small.runPack(folded, answers, 0, count);
        answers.copyTo(0, result, first, count);
        if (hardCount > 0) {
            careful.run(arguments, result, Arrays.copyOf(hard, hardCount));
        }
    }

    @Override
    public void close() {
        careful.close();
    }
}
