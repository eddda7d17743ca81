package dev.sheaf.kernels.cpu.internal.lanes;

import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.cpu.internal.lanes.cholesky.CholeskyKernelC128;
import dev.sheaf.kernels.cpu.internal.lanes.eigh.EighKernelC128;
import dev.sheaf.kernels.cpu.internal.lanes.lstsq.LstsqKernelC128;
import dev.sheaf.kernels.cpu.internal.lanes.lu.LuKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.product.ProductKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.OrmqrKernelC128;
import dev.sheaf.kernels.cpu.internal.lanes.qr.QrKernelC128;
import dev.sheaf.kernels.cpu.internal.lanes.solve.DetKernelC128;
import dev.sheaf.kernels.cpu.internal.lanes.solve.SolveKernelC128;
import dev.sheaf.kernels.cpu.internal.lanes.solve.TriangularKernelC128;
import dev.sheaf.kernels.cpu.internal.lanes.solve.TridiagonalKernelC128;
import dev.sheaf.kernels.cpu.internal.lanes.svd.SvdKernelC128;
import dev.sheaf.kernels.ops.Cholesky;
import dev.sheaf.kernels.ops.Det;
import dev.sheaf.kernels.ops.Eigh;
import dev.sheaf.kernels.ops.Gemm;
import dev.sheaf.kernels.ops.Inverse;
import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.Lu;
import dev.sheaf.kernels.ops.Matmul;
import dev.sheaf.kernels.ops.Ormqr;
import dev.sheaf.kernels.ops.Qr;
import dev.sheaf.kernels.ops.Solve;
import dev.sheaf.kernels.ops.Svd;
import dev.sheaf.kernels.ops.TriangularSolve;
import dev.sheaf.kernels.ops.TridiagonalSolve;
import java.util.Map;
import java.util.function.Function;

/** The complex kernels of one precision. Some are the real ones, which then work on both parts. */
final class ComplexKernelsC128 {
    private static final Map<Class<? extends Operation>, Function<Problem, Kernel>> KERNELS = Map.ofEntries(
            RealKernelsF64.kernel(Lu.class, LuKernelF64::new),
            RealKernelsF64.kernel(Qr.class, QrKernelC128::new),
            RealKernelsF64.kernel(Svd.class, SvdKernelC128::new),
            RealKernelsF64.kernel(Lstsq.class, LstsqKernelC128::new),
            RealKernelsF64.kernel(Cholesky.class, CholeskyKernelC128::new),
            RealKernelsF64.kernel(Solve.class, SolveKernelC128::new),
            RealKernelsF64.kernel(Inverse.class, SolveKernelC128::new),
            RealKernelsF64.kernel(Det.class, (det, problem) -> new DetKernelC128(problem)),
            RealKernelsF64.kernel(TriangularSolve.class, TriangularKernelC128::new),
            RealKernelsF64.kernel(TridiagonalSolve.class, (solve, problem) -> new TridiagonalKernelC128(problem)),
            RealKernelsF64.kernel(Ormqr.class, OrmqrKernelC128::new),
            RealKernelsF64.kernel(Eigh.class, EighKernelC128::new),
            RealKernelsF64.kernel(
                    Matmul.class, (matmul, problem) -> new ProductKernelF64(new Gemm(matmul, 1, 0), problem)),
            RealKernelsF64.kernel(Gemm.class, ProductKernelF64::new));

    private ComplexKernelsC128() {}

    static boolean has(Operation operation) {
        return RealKernelsF64.has(operation)
                && KERNELS.containsKey(operation.getClass())
                && !(operation instanceof Qr qr && qr.pivoting())
                && !(operation instanceof TridiagonalSolve solve && solve.perturbSingular());
    }

    static Kernel prepare(Problem problem) {
        Function<Problem, Kernel> factory = KERNELS.get(problem.operation().getClass());
        if (factory == null) {
            throw new IllegalArgumentException("lanes does not support " + problem);
        }
        return factory.apply(problem);
    }
}
