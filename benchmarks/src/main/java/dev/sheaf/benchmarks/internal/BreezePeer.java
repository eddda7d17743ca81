package dev.sheaf.benchmarks.internal;

import breeze.generic.UFunc;
import breeze.linalg.DenseMatrix;
import breeze.linalg.DenseMatrix$mcD$sp;
import breeze.linalg.DenseMatrix$mcF$sp;
import breeze.linalg.DenseVector;
import breeze.linalg.operators.HasOps$;
import breeze.linalg.qr;
import breeze.linalg.svd;
import dev.ludovic.netlib.lapack.LAPACK;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.cpu.internal.lapack.OpenBlas;
import java.util.Map;
import scala.Tuple2;

/** Breeze, calling the implicit instances that Scala would pick, on native LAPACK wherever netlib can load it. */
final class BreezePeer extends Peer {
    static {
        // Left alone, netlib finds no library on most machines, and falls back to LAPACK translated to Java.
        OpenBlas.load();
        // The bare name finds the copy just loaded; a path could load a second one, with threads of its own.
        String library = "libopenblas.so.0";
        System.getProperties().putIfAbsent("dev.ludovic.netlib.blas.nativeLibPath", library);
        System.getProperties().putIfAbsent("dev.ludovic.netlib.lapack.nativeLibPath", library);
    }

    BreezePeer() {
        super(
                "breeze",
                Map.of(
                        Workload.LU, BreezePeer::lu,
                        Workload.QR, BreezePeer::qr,
                        Workload.SVD, BreezePeer::svd,
                        Workload.GELS, BreezePeer::gels,
                        Workload.GELSD, problem -> Finishing.solveBySvd(problem, BreezePeer::svd)));
    }

    /** The name of netlib's implementation: {@code JNILAPACK} is native, and {@code F2jLAPACK} is Java. */
    static String lapackInUse() {
        return LAPACK.getInstance().getClass().getSimpleName();
    }

    private static Kernel lu(Problem problem) {
        DenseMatrix<Object> a = matrix(problem, 0);
        UFunc.UImpl<?, DenseMatrix<Object>, Tuple2<DenseMatrix<Object>, int[]>> factor =
                problem.type().isSingle()
                        ? breeze.linalg.LU$primitive$LU_DM_Impl_Float$.MODULE$
                        : breeze.linalg.LU$primitive$LU_DM_Impl_Double$.MODULE$;
        return (arguments, result) -> {
            Batch lu = result.get("lu");
            Batch pivots = result.get("pivots");
            Batch permutation = result.get("permutation");
            for (int i = 0; i < arguments.get(0).count(); i++) {
                Values.loadColumns(arguments.get(0), i, a.data());
                Tuple2<DenseMatrix<Object>, int[]> factors = factor.apply(a);
                store(factors._1(), lu, i);
                Finishing.storeSwaps(factors._2(), 1, pivots, permutation, i);
            }
        };
    }

    private static Kernel qr(Problem problem) {
        DenseMatrix<Object> a = matrix(problem, 0);
        UFunc.UImpl<?, DenseMatrix<Object>, qr.QR<DenseMatrix<Object>>> factor =
                problem.type().isSingle()
                        ? breeze.linalg.qr$reduced$impl_reduced_DM_Float$.MODULE$
                        : breeze.linalg.qr$reduced$impl_reduced_DM_Double$.MODULE$;
        return (arguments, result) -> {
            Batch q = result.get("q");
            Batch r = result.get("r");
            for (int i = 0; i < arguments.get(0).count(); i++) {
                Values.loadColumns(arguments.get(0), i, a.data());
                qr.QR<DenseMatrix<Object>> factors = factor.apply(a);
                store(factors.q(), q, i);
                store(factors.r(), r, i);
            }
        };
    }

    private static Kernel svd(Problem problem) {
        DenseMatrix<Object> a = matrix(problem, 0);
        UFunc.UImpl<?, DenseMatrix<Object>, svd.SVD<DenseMatrix<Object>, DenseVector<Object>>> factor =
                problem.type().isSingle()
                        ? breeze.linalg.svd$reduced$reduced_Svd_DM_Impl_Float$.MODULE$
                        : breeze.linalg.svd$reduced$reduced_Svd_DM_Impl$.MODULE$;
        return (arguments, result) -> {
            Batch u = result.get("u");
            Batch s = result.get("s");
            Batch vh = result.get("vh");
            for (int i = 0; i < arguments.get(0).count(); i++) {
                Values.loadColumns(arguments.get(0), i, a.data());
                svd.SVD<DenseMatrix<Object>, DenseVector<Object>> factors = factor.apply(a);
                store(factors.leftVectors(), u, i);
                Values.store(factors.singularValues().data(), s, i);
                store(factors.rightVectors(), vh, i);
            }
        };
    }

    /** Breeze's backslash. */
    private static Kernel gels(Problem problem) {
        DenseMatrix<Object> a = matrix(problem, 0);
        DenseMatrix<Object> b = matrix(problem, 1);
        UFunc.UImpl2<?, DenseMatrix<Object>, DenseMatrix<Object>, DenseMatrix<Object>> solve =
                problem.type().isSingle()
                        ? HasOps$.MODULE$.impl_OpSolveMatrixBy_DMF_DMF_eq_DMF()
                        : HasOps$.MODULE$.impl_OpSolveMatrixBy_DMD_DMD_eq_DMD();
        return (arguments, result) -> {
            Batch solutions = result.get("solution");
            for (int i = 0; i < arguments.get(0).count(); i++) {
                Values.loadColumns(arguments.get(0), i, a.data());
                Values.loadColumns(arguments.get(1), i, b.data());
                store(solve.apply(a, b), solutions, i);
            }
            Finishing.storeResiduals(arguments, result);
        };
    }

    /** A matrix for one argument, of the specialised class; the generic one boxes every entry. */
    private static DenseMatrix<Object> matrix(Problem problem, int argument) {
        int rows = problem.shapes().get(argument).rows();
        int cols = problem.shapes().get(argument).cols();
        return problem.type().isSingle()
                ? new DenseMatrix$mcF$sp(rows, cols, new float[rows * cols])
                : new DenseMatrix$mcD$sp(rows, cols, new double[rows * cols]);
    }

    private static void store(DenseMatrix<Object> source, Batch target, int matrix) {
        int rowStep = source.isTranspose() ? source.majorStride() : 1;
        int colStep = source.isTranspose() ? 1 : source.majorStride();
        Values.store(source.data(), source.offset(), rowStep, colStep, target, matrix);
    }
}
