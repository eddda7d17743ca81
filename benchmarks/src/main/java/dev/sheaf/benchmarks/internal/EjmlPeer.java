package dev.sheaf.benchmarks.internal;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Shape;
import java.util.Map;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.FMatrixRMaj;
import org.ejml.data.Matrix;
import org.ejml.dense.row.SingularOps_DDRM;
import org.ejml.dense.row.SingularOps_FDRM;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_DDRM;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_FDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_FDRM;
import org.ejml.dense.row.factory.LinearSolverFactory_DDRM;
import org.ejml.dense.row.factory.LinearSolverFactory_FDRM;
import org.ejml.interfaces.decomposition.QRDecomposition;
import org.ejml.interfaces.decomposition.SingularValueDecomposition;
import org.ejml.interfaces.decomposition.SingularValueDecomposition_F32;
import org.ejml.interfaces.decomposition.SingularValueDecomposition_F64;
import org.ejml.interfaces.linsol.LinearSolverDense;

/** EJML's procedural interface, which is its fastest, with every decomposition and matrix reused. */
final class EjmlPeer extends Peer {
    EjmlPeer() {
        super(
                "ejml",
                Map.of(
                        Workload.LU, problem -> kernels(problem).lu(),
                        Workload.QR, problem -> kernels(problem).qr(),
                        Workload.SVD, EjmlPeer::svd,
                        Workload.GELS, problem -> kernels(problem).gels(),
                        Workload.GELSD, problem -> Finishing.solveBySvd(problem, EjmlPeer::svd)));
    }

    private static Kernel svd(Problem problem) {
        return kernels(problem).svd();
    }

    private static Kernels<?> kernels(Problem problem) {
        return problem.type().isSingle() ? new Floats(problem.shape()) : new Doubles(problem.shape());
    }

    /** The kernels, over EJML's matrix type for one precision. */
    private abstract static class Kernels<M extends Matrix> {
        final int m;
        final int n;
        final int k;

        Kernels(Shape shape) {
            m = shape.rows();
            n = shape.cols();
            k = shape.min();
        }

        abstract M matrix(int rows, int cols);

        abstract Object data(M matrix);

        /** Factors A, and returns the packed factors. */
        abstract M factorLu(M a);

        /** The row swaps of the last {@link #factorLu}. */
        abstract int[] swaps();

        abstract QRDecomposition<M> newQr();

        abstract SingularValueDecomposition<M> newSvd();

        /** Sorts the triplets, and returns the singular values. */
        abstract Object sort(SingularValueDecomposition<M> svd, M u, M vh);

        /** Only the pivoted solver takes a wide matrix. */
        abstract LinearSolverDense<M> newSolver();

        Kernel lu() {
            M a = matrix(m, n);
            return (arguments, result) -> {
                Batch lu = result.get("lu");
                Batch pivots = result.get("pivots");
                Batch permutation = result.get("permutation");
                for (int i = 0; i < arguments.get(0).count(); i++) {
                    Values.load(arguments.get(0), i, data(a));
                    Values.store(data(factorLu(a)), lu, i);
                    Finishing.storeSwaps(swaps(), 0, pivots, permutation, i);
                }
            };
        }

        Kernel qr() {
            M a = matrix(m, n);
            M q = matrix(m, k);
            M r = matrix(k, n);
            QRDecomposition<M> qr = newQr();
            return (arguments, result) -> {
                Batch qs = result.get("q");
                Batch rs = result.get("r");
                for (int i = 0; i < arguments.get(0).count(); i++) {
                    Values.load(arguments.get(0), i, data(a));
                    qr.decompose(a);
                    Values.store(data(qr.getQ(q, true)), qs, i);
                    Values.store(data(qr.getR(r, true)), rs, i);
                }
            };
        }

        Kernel svd() {
            M a = matrix(m, n);
            M u = matrix(m, k);
            M vh = matrix(k, n);
            SingularValueDecomposition<M> svd = newSvd();
            return (arguments, result) -> {
                Batch us = result.get("u");
                Batch values = result.get("s");
                Batch vhs = result.get("vh");
                for (int i = 0; i < arguments.get(0).count(); i++) {
                    Values.load(arguments.get(0), i, data(a));
                    svd.decompose(a);
                    M left = svd.getU(u, false);
                    M right = svd.getV(vh, true);
                    Values.store(sort(svd, left, right), values, i);
                    Values.store(data(left), us, i);
                    Values.store(data(right), vhs, i);
                }
            };
        }

        Kernel gels() {
            M a = matrix(m, n);
            M b = matrix(m, 1);
            M x = matrix(n, 1);
            LinearSolverDense<M> solver = newSolver();
            return (arguments, result) -> {
                Batch solutions = result.get("solution");
                for (int i = 0; i < arguments.get(0).count(); i++) {
                    Values.load(arguments.get(0), i, data(a));
                    Values.load(arguments.get(1), i, data(b));
                    solver.setA(a);
                    solver.solve(b, x);
                    Values.store(data(x), solutions, i);
                }
                Finishing.storeResiduals(arguments, result);
            };
        }
    }

    private static final class Doubles extends Kernels<DMatrixRMaj> {
        private final LUDecompositionAlt_DDRM lu = new LUDecompositionAlt_DDRM();

        Doubles(Shape shape) {
            super(shape);
        }

        @Override
        DMatrixRMaj matrix(int rows, int cols) {
            return new DMatrixRMaj(rows, cols);
        }

        @Override
        Object data(DMatrixRMaj matrix) {
            return matrix.data;
        }

        @Override
        DMatrixRMaj factorLu(DMatrixRMaj a) {
            lu.decompose(a);
            return lu.getLU();
        }

        @Override
        int[] swaps() {
            return lu.getIndx();
        }

        @Override
        QRDecomposition<DMatrixRMaj> newQr() {
            return DecompositionFactory_DDRM.qr(m, n);
        }

        @Override
        SingularValueDecomposition<DMatrixRMaj> newSvd() {
            return DecompositionFactory_DDRM.svd(m, n, true, true, true);
        }

        @Override
        Object sort(SingularValueDecomposition<DMatrixRMaj> svd, DMatrixRMaj u, DMatrixRMaj vh) {
            double[] values = ((SingularValueDecomposition_F64<?>) svd).getSingularValues();
            SingularOps_DDRM.descendingOrder(u, false, values, k, vh, true);
            return values;
        }

        @Override
        LinearSolverDense<DMatrixRMaj> newSolver() {
            return m < n
                    ? LinearSolverFactory_DDRM.leastSquaresQrPivot(true, false)
                    : LinearSolverFactory_DDRM.leastSquares(m, n);
        }
    }

    private static final class Floats extends Kernels<FMatrixRMaj> {
        private final LUDecompositionAlt_FDRM lu = new LUDecompositionAlt_FDRM();

        Floats(Shape shape) {
            super(shape);
        }

        @Override
        FMatrixRMaj matrix(int rows, int cols) {
            return new FMatrixRMaj(rows, cols);
        }

        @Override
        Object data(FMatrixRMaj matrix) {
            return matrix.data;
        }

        @Override
        FMatrixRMaj factorLu(FMatrixRMaj a) {
            lu.decompose(a);
            return lu.getLU();
        }

        @Override
        int[] swaps() {
            return lu.getIndx();
        }

        @Override
        QRDecomposition<FMatrixRMaj> newQr() {
            return DecompositionFactory_FDRM.qr(m, n);
        }

        @Override
        SingularValueDecomposition<FMatrixRMaj> newSvd() {
            return DecompositionFactory_FDRM.svd(m, n, true, true, true);
        }

        @Override
        Object sort(SingularValueDecomposition<FMatrixRMaj> svd, FMatrixRMaj u, FMatrixRMaj vh) {
            float[] values = ((SingularValueDecomposition_F32<?>) svd).getSingularValues();
            SingularOps_FDRM.descendingOrder(u, false, values, k, vh, true);
            return values;
        }

        @Override
        LinearSolverDense<FMatrixRMaj> newSolver() {
            return m < n
                    ? LinearSolverFactory_FDRM.leastSquaresQrPivot(true, false)
                    : LinearSolverFactory_FDRM.leastSquares(m, n);
        }
    }
}
