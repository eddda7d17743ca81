package dev.sheaf.kernels.gpu.internal.plan;

import dev.sheaf.kernels.gpu.internal.cuda.KernelSource;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How to solve a problem.
 *
 * @param library null if one launch of the kernel solves a whole batch; else the calls that solve one large matrix,
 *     among which the kernel takes its steps
 * @param sharesFactors whether neighbours with the same first argument can share its factors
 */
public record Plan(
        KernelSource kernel,
        Parameters parameters,
        @Nullable Consumer<Library> library,
        boolean sharesFactors) {
    /** One launch of {@code operation}, which {@code header} defines. */
    public static Plan batched(String header, String operation, Parameters parameters) {
        return new Plan(new KernelSource(header, operation), parameters, null, false);
    }

    /** For an operation that has the two halves of {@code factored.cuh}. */
    static Plan factored(String header, String operation, Parameters parameters) {
        return batched(header, "Factored<" + operation + ">", parameters).sharingFactors();
    }

    static Plan large(String operation, Parameters parameters, Consumer<Library> calls) {
        return new Plan(new KernelSource("large.cuh", operation), parameters, calls, false);
    }

    Plan sharingFactors() {
        return new Plan(kernel, parameters, library, true);
    }
}
