package dev.sheaf.kernels.cpu.internal.lanes;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.cpu.internal.lanes.lstsq.LstsqKernelF32;
import dev.sheaf.kernels.cpu.internal.lanes.lstsq.LstsqKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.lu.LuKernelF32;
import dev.sheaf.kernels.cpu.internal.lanes.lu.LuKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF32;
import dev.sheaf.kernels.cpu.internal.lanes.qr.QrKernelF32;
import dev.sheaf.kernels.cpu.internal.lanes.qr.QrKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.svd.SvdKernelF32;
import dev.sheaf.kernels.cpu.internal.lanes.svd.SvdKernelF64;
import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.Lu;
import dev.sheaf.kernels.ops.Qr;
import dev.sheaf.kernels.ops.Svd;

/** Small matrices, one per SIMD lane. Use it only where {@link VectorSupport} finds no obstacle. */
public final class LanesBackend implements Backend {
    @Override
    public String name() {
        return "lanes";
    }

    @Override
    public boolean supports(Problem problem) {
        return (problem.type().isComplex()
                        ? ComplexKernelsC128.has(problem.operation())
                        : hasKernel(problem.operation()))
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
    public Kernel prepare(Problem problem) {
        Operation operation = problem.operation();
        boolean single = problem.type().isSingle();
        if (problem.type().isComplex()) {
            return single ? ComplexKernelsC64.prepare(problem) : ComplexKernelsC128.prepare(problem);
        }
        if (operation instanceof Lu lu) {
            return single ? new LuKernelF32(lu, problem) : new LuKernelF64(lu, problem);
        }
        if (operation instanceof Qr qr) {
            return single ? new QrKernelF32(qr, problem) : new QrKernelF64(qr, problem);
        }
        if (operation instanceof Svd svd) {
            return single ? new SvdKernelF32(svd, problem) : new SvdKernelF64(svd, problem);
        }
        if (operation instanceof Lstsq lstsq) {
            return single ? new LstsqKernelF32(lstsq, problem) : new LstsqKernelF64(lstsq, problem);
        }
        throw new IllegalArgumentException(name() + " does not support " + problem);
    }

    private static boolean hasKernel(Operation operation) {
        return operation instanceof Lu
                || (operation instanceof Qr qr && !qr.pivoting())
                || (operation instanceof Svd svd && svd.algorithm() == Svd.Algorithm.AUTO)
                || operation instanceof Lstsq;
    }
}
