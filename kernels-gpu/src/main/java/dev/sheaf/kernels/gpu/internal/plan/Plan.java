package dev.sheaf.kernels.gpu.internal.plan;

import dev.sheaf.kernels.gpu.internal.cuda.KernelSource;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How to solve a problem.
 *
 * @param library null if one launch of the kernel solves a whole batch; else the calls that solve one large matrix,
 *     among which the kernel takes its steps
 */
public record Plan(
        KernelSource kernel,
        Parameters parameters,
        @Nullable Consumer<Library> library) {
    static Plan batched(String header, String operation, Parameters parameters) {
        return new Plan(new KernelSource(header, operation), parameters, null);
    }

    static Plan large(String operation, Parameters parameters, Consumer<Library> calls) {
        return new Plan(new KernelSource("large.cuh", operation), parameters, calls);
    }
}
