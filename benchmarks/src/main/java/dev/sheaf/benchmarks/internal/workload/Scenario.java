package dev.sheaf.benchmarks.internal.workload;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** One workload, element type and shape, on which the contestants race. */
public record Scenario(Workload workload, ElementType type, Shape shape) {
    /** The most lanes that a vector has. */
    private static final int GROUP = 16;

    private static final long MAX_BATCH_BYTES = 1 << 26;

    /** How flags and reports spell a choice. */
    public static String label(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }

    public Problem problem() {
        return new Problem(workload.operation(), type, workload.shapes(shape));
    }

    /** Random arguments, as many as take about this many bytes together with their outputs. */
    public List<Batch> arguments(long batchBytes) {
        return arguments(batchBytes, GROUP);
    }

    /** A batch that suits a backend. */
    public List<Batch> argumentsFor(Backend backend) {
        return arguments(backend.preferredBatchBytes(), backend.preferredBatchMultiple());
    }

    private List<Batch> arguments(long batchBytes, int multiple) {
        Problem problem = problem();
        long bytes = problem.shapes().stream()
                        .mapToLong(each -> each.size() * type.bytes())
                        .sum()
                + problem.outputs().stream()
                        .mapToLong(each -> each.shape().size() * each.type().bytes())
                        .sum();
        int group = bytes * multiple > MAX_BATCH_BYTES ? 1 : multiple;
        int count = group * (int) Math.max(1, batchBytes / bytes / group);
        SplittableRandom random = new SplittableRandom(shape.size());
        List<Batch> arguments = new ArrayList<>();
        for (Shape each : problem.shapes()) {
            Batch batch = Batch.allocate(type, each, count);
            for (int i = 0; i < count * batch.stride(); i++) {
                Values.set(batch.array(), i, random.nextGaussian());
            }
            arguments.add(batch);
        }
        for (int matrix = 0; matrix < count; matrix++) {
            workload.inputs().impose(arguments, matrix);
        }
        return arguments;
    }

    @Override
    public String toString() {
        return label(workload) + " " + label(type) + " " + shape;
    }
}
