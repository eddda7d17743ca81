package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.formats.SizeCheck;
import dev.sheaf.formats.mtx.MatrixMarket;
import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.conformance.Conformance;
import dev.sheaf.kernels.cpu.CpuBackends;
import dev.sheaf.kernels.cpu.internal.lapack.lstsq.RowFold;
import dev.sheaf.kernels.cpu.internal.lapack.product.ProductSolver;
import dev.sheaf.kernels.cpu.internal.lapack.qr.BlockedQr;
import dev.sheaf.kernels.ops.HouseholderProduct;
import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.Matmul;
import dev.sheaf.kernels.ops.Ormqr;
import dev.sheaf.kernels.ops.Qr;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;

/** LAPACK, with the loops and the operations that are built on it. */
class LapackConformanceTest extends Conformance {
    @Override
    protected Backend backend() {
        return CpuBackends.routerOver(List.of(CpuBackends.lapack()));
    }

    @Override
    protected Batch readMatrixMarket(InputStream file) throws IOException {
        return MatrixMarket.read(file, SizeCheck.NONE);
    }

    /** The tier slices long products, of which the thin are cheap to check, applies reflectors in blocks, and folds long columns. */
    @Override
    protected Object method(Problem problem) {
        boolean sliced = problem.operation() instanceof Matmul
                && problem.shape().cols() == 2
                && ProductSolver.isLong(problem.shape().rows());
        Shape a = problem.shape();
        boolean reflects = Set.of(Qr.class, Ormqr.class, HouseholderProduct.class, Lstsq.class)
                .contains(problem.operation().getClass());
        return List.of(
                sliced,
                reflects && BlockedQr.isBlocked(a.min()),
                problem.operation() instanceof Lstsq && RowFold.pays(problem.type(), a.max(), a.min()));
    }
}
