package dev.sheaf.kernels.cpu.internal.lanes;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF32;
import dev.sheaf.kernels.internal.Omissions;
import java.util.Set;

/** Small matrices, one per SIMD lane. Use it only where {@link VectorSupport} finds no obstacle. */
public final class LanesBackend implements Backend {
    @Override
    public String name() {
        return "lanes";
    }

    @Override
    public boolean supports(Problem problem) {
        return (problem.type().isComplex()
                        ? ComplexKernelsC128.has(problem.operation()) && Tuning.paysInComplex(problem)
                        : RealKernelsF64.has(problem.operation()) && Tuning.paysInReal(problem))
                && !problem.isEmpty()
                && Tuning.paysToFactor(problem.shape())
                && problem.shapes().stream().allMatch(Tuning::fitsPack)
                && problem.outputs().stream().allMatch(output -> Tuning.fitsPack(output.shape()));
    }

    /** The lanes of a vector of floats, which is twice those of a vector of doubles. */
    @Override
    public int preferredBatchMultiple() {
        return LanesF32.WIDTH;
    }

    @Override
    public Problem omitting(Problem problem, Set<String> unread) {
        return Omissions.ofVectors(Omissions.ofQ(problem, unread), unread);
    }

    @Override
    public Kernel prepare(Problem problem) {
        boolean single = problem.type().isSingle();
        if (problem.type().isComplex()) {
            return single ? ComplexKernelsC64.prepare(problem) : ComplexKernelsC128.prepare(problem);
        }
        return single ? RealKernelsF32.prepare(problem) : RealKernelsF64.prepare(problem);
    }
}
