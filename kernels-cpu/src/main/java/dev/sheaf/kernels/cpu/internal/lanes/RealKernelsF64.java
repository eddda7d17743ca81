package dev.sheaf.kernels.cpu.internal.lanes;

import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.cpu.internal.lanes.cholesky.CholeskyKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.cholesky.CholeskyUpdateKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.eigh.EighKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.eigh.GeneralizedEighKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.expm.ExpmKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.fixed.FixedSizeKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.lstsq.LstsqKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.lstsq.PinvKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.lstsq.TallLstsqKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.lu.LuKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.product.ProductKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.HouseholderProductKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.OrmqrKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.QrKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.schur.SchurKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.solve.DetKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.solve.FactorSolveKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.solve.InverseKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.solve.SolveKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.solve.TriangularKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.solve.TridiagonalKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.svd.PolarKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.svd.SvdKernelF64;
import dev.sheaf.kernels.ops.Cholesky;
import dev.sheaf.kernels.ops.CholeskySolve;
import dev.sheaf.kernels.ops.CholeskyUpdate;
import dev.sheaf.kernels.ops.Det;
import dev.sheaf.kernels.ops.Eig;
import dev.sheaf.kernels.ops.Eigh;
import dev.sheaf.kernels.ops.Expm;
import dev.sheaf.kernels.ops.Gemm;
import dev.sheaf.kernels.ops.GeneralizedEigh;
import dev.sheaf.kernels.ops.HouseholderProduct;
import dev.sheaf.kernels.ops.Inverse;
import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.Lu;
import dev.sheaf.kernels.ops.LuSolve;
import dev.sheaf.kernels.ops.Matmul;
import dev.sheaf.kernels.ops.Ormqr;
import dev.sheaf.kernels.ops.Pinv;
import dev.sheaf.kernels.ops.Polar;
import dev.sheaf.kernels.ops.Qr;
import dev.sheaf.kernels.ops.Schur;
import dev.sheaf.kernels.ops.Solve;
import dev.sheaf.kernels.ops.Svd;
import dev.sheaf.kernels.ops.TriangularSolve;
import dev.sheaf.kernels.ops.TridiagonalSolve;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The real kernels of one precision. */
final class RealKernelsF64 {
    private static final Map<Class<? extends Operation>, Function<Problem, Kernel>> KERNELS = Map.ofEntries(
            kernel(Lu.class, LuKernelF64::new),
            kernel(Qr.class, QrKernelF64::new),
            kernel(Svd.class, SvdKernelF64::new),
            kernel(
                    Lstsq.class,
                    (lstsq, problem) -> LanesTuning.foldsRows(problem)
                            ? new TallLstsqKernelF64(lstsq, problem, LanesTuning.fitsPacks(problem))
                            : new LstsqKernelF64(lstsq, problem)),
            kernel(Cholesky.class, CholeskyKernelF64::new),
            kernel(Solve.class, SolveKernelF64::new),
            kernel(Inverse.class, InverseKernelF64::new),
            kernel(Pinv.class, PinvKernelF64::new),
            kernel(Det.class, (det, problem) -> new DetKernelF64(problem)),
            kernel(TriangularSolve.class, TriangularKernelF64::new),
            kernel(HouseholderProduct.class, (product, problem) -> new HouseholderProductKernelF64(problem)),
            kernel(Ormqr.class, OrmqrKernelF64::new),
            kernel(Eigh.class, EighKernelF64::new),
            kernel(GeneralizedEigh.class, GeneralizedEighKernelF64::new),
            kernel(CholeskySolve.class, FactorSolveKernelF64::new),
            kernel(LuSolve.class, FactorSolveKernelF64::new),
            kernel(Polar.class, PolarKernelF64::new),
            kernel(Eig.class, SchurKernelF64::new),
            kernel(Schur.class, SchurKernelF64::new),
            kernel(Expm.class, (expm, problem) -> new ExpmKernelF64(problem)),
            kernel(CholeskyUpdate.class, CholeskyUpdateKernelF64::new),
            kernel(TridiagonalSolve.class, TridiagonalKernelF64::new),
            kernel(Matmul.class, (matmul, problem) -> new ProductKernelF64(new Gemm(matmul, 1, 0), problem)),
            kernel(Gemm.class, ProductKernelF64::new));

    private RealKernelsF64() {}

    static boolean has(Operation operation) {
        if (operation instanceof Schur schur) {
            return schur.sort() == Schur.Sort.NONE;
        }
        return operation instanceof Svd svd
                ? svd.algorithm() == Svd.Algorithm.AUTO
                : KERNELS.containsKey(operation.getClass());
    }

    static Kernel prepare(Problem problem) {
        Function<Problem, Kernel> factory = KERNELS.get(problem.operation().getClass());
        if (factory == null) {
            throw new IllegalArgumentException("lanes does not support " + problem);
        }
        return FixedSizeKernelF64.orElse(problem, () -> factory.apply(problem));
    }

    static <T extends Operation> Map.Entry<Class<T>, Function<Problem, Kernel>> kernel(
            Class<T> type, BiFunction<T, Problem, Kernel> factory) {
        return Map.entry(type, problem -> factory.apply(type.cast(problem.operation()), problem));
    }
}
