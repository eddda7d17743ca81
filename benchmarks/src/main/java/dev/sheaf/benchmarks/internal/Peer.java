package dev.sheaf.benchmarks.internal;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Problem;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Another library, behind Sheaf's interface. It may assume ordinary input, and need not follow Sheaf's sign rules. */
abstract class Peer implements Backend {
    private final String name;
    private final Map<Operation, Function<Problem, Kernel>> kernels = new HashMap<>();

    Peer(String name, Map<Workload, Function<Problem, Kernel>> kernels) {
        this.name = name;
        kernels.forEach((workload, kernel) -> this.kernels.put(workload.operation(), kernel));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean supports(Problem problem) {
        return kernels.containsKey(problem.operation()) && !problem.type().isComplex() && !problem.isEmpty();
    }

    @Override
    public Kernel prepare(Problem problem) {
        return Objects.requireNonNull(kernels.get(problem.operation()), problem::toString)
                .apply(problem);
    }
}
