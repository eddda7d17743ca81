package dev.sheaf.spark.internal.compute;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.fold.BlockDevice;
import dev.sheaf.kernels.gpu.internal.plan.GpuTuning;
import dev.sheaf.kernels.ops.Qr;
import dev.sheaf.spark.internal.value.Heap;
import dev.sheaf.spark.internal.value.Settings;
import java.util.List;
import java.util.Set;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** Gives the wide blocks of an aggregate to the running task's GPU, if it has one. */
public record GpuBlocks(Settings.Device device) implements BlockDevice {
    private static final Qr TRIANGLE = new Qr(Qr.Mode.R, false);

    /** The triangle is factored again with each block. At this height that adds a third. */
    private static final int ROWS_PER_COLUMN = 2;

    /** In triangles with their zeros: the block, its copy below the old triangle, and the new one. */
    private static final int SQUARES_HELD = 2 * ROWS_PER_COLUMN + 2;

    @Override
    public int blockRows(int width) {
        Problem block =
                new Problem(TRIANGLE, ElementType.F64, List.of(new Shape((1 + ROWS_PER_COLUMN) * width, width)));
        return width >= GpuTuning.LEAST_LARGE_TRIANGLE
                        && TaskContext.get() != null
                        && (double) SQUARES_HELD * width * width * Double.BYTES <= Heap.taskShare() / 2d
                        && isOnGpu(route(block))
                ? ROWS_PER_COLUMN * width
                : 0;
    }

    @Override
    public @Nullable Batch triangle(Batch matrix) {
        RoutedProblem problem = route(Problem.of(TRIANGLE, List.of(matrix)));
        if (!isOnGpu(problem)) {
            return null;
        }
        Result result = problem.newResult(1);
        problem.run(List.of(matrix), result, nanos -> {});
        return result.status(0) == Status.OK ? result.get("r") : null;
    }

    private RoutedProblem route(Problem problem) {
        return new RoutedProblem(problem, Set.of(), () -> Routes.forTask(device));
    }

    private static boolean isOnGpu(RoutedProblem problem) {
        return problem.backend() instanceof WatchedGpu;
    }
}
