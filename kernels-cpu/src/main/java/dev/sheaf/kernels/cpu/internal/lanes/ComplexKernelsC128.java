package dev.sheaf.kernels.cpu.internal.lanes;

import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.cpu.internal.lanes.lu.LuKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.QrKernelC128;
import dev.sheaf.kernels.cpu.internal.lanes.svd.SvdKernelC128;
import dev.sheaf.kernels.ops.Lu;
import dev.sheaf.kernels.ops.Qr;
import dev.sheaf.kernels.ops.Svd;

/** The complex kernels of one precision. */
final class ComplexKernelsC128 {
    private ComplexKernelsC128() {}

    static boolean has(Operation operation) {
        return operation instanceof Lu
                || (operation instanceof Qr qr && !qr.pivoting())
                || (operation instanceof Svd svd && svd.algorithm() == Svd.Algorithm.AUTO);
    }

    static Kernel prepare(Problem problem) {
        Operation operation = problem.operation();
        if (operation instanceof Lu lu) {
            return new LuKernelF64(lu, problem);
        }
        if (operation instanceof Qr qr) {
            return new QrKernelC128(qr, problem);
        }
        if (operation instanceof Svd svd) {
            return new SvdKernelC128(svd, problem);
        }
        throw new IllegalArgumentException("lanes does not support " + problem);
    }
}
