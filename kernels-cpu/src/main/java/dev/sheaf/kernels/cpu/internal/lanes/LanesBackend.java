package dev.sheaf.kernels.cpu.internal.lanes;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.cpu.internal.lanes.fold.PackFitKernel;
import dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF32;
import dev.sheaf.kernels.internal.Contract;
import dev.sheaf.kernels.internal.Omissions;
import dev.sheaf.kernels.ops.OlsOfFactor;
import java.util.List;
import java.util.Set;

/** Small matrices, one per SIMD lane. Use it only where {@link VectorSupport} finds no obstacle. */
public final class LanesBackend implements Backend {
    @Override
    public String name() {
        return "lanes";
    }

    @Override
    public boolean supports(Problem problem) {
        if (problem.operation() instanceof OlsOfFactor fit) {
            return problem.type() == ElementType.F64 && LanesTuning.paysToFinish(fit.model(), problem.shape());
        }
        boolean pays = problem.type().isComplex()
                ? ComplexKernelsC128.has(problem.operation()) && LanesTuning.paysInComplex(problem)
                : RealKernelsF64.has(problem.operation()) && LanesTuning.paysInReal(problem);
        return pays && !problem.isEmpty() && (LanesTuning.fitsPacks(problem) || LanesTuning.foldsRows(problem));
    }

    /** The lanes of a vector of floats, which is twice those of a vector of doubles. */
    @Override
    public int preferredBatchMultiple() {
        return LanesF32.WIDTH;
    }

    @Override
    public Problem omitting(Problem problem, Set<String> unread) {
        return Omissions.ofCorrelation(Omissions.ofVectors(Omissions.ofQ(problem, unread), unread), unread);
    }

    @Override
    public Problem padded(Problem problem) {
        int height = LanesTuning.paddedHeight(problem);
        if (height == problem.shape().rows()) {
            return problem;
        }
        List<Shape> shapes = problem.shapes().stream()
                .map(shape -> new Shape(height, shape.cols()))
                .toList();
        Problem padded = new Problem(problem.operation(), problem.type(), shapes);
        return supports(padded) && LanesTuning.fitsPacks(padded) ? padded : problem;
    }

    @Override
    public Kernel prepare(Problem problem) {
        if (!supports(problem)) {
            throw new IllegalArgumentException(name() + " does not support " + problem);
        }
        return Contract.enforce(problem, posed -> new RealignedKernel(() -> bareKernel(posed)));
    }

    private static Kernel bareKernel(Problem problem) {
        if (problem.operation() instanceof OlsOfFactor fit) {
            return new PackFitKernel(fit.model(), problem);
        }
        boolean single = problem.type().isSingle();
        if (problem.type().isComplex()) {
            return single ? ComplexKernelsC64.prepare(problem) : ComplexKernelsC128.prepare(problem);
        }
        return single ? RealKernelsF32.prepare(problem) : RealKernelsF64.prepare(problem);
    }
}
