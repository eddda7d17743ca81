package dev.sheaf.kernels.cpu.internal.lapack.routines;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasConjTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasLeft;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasLower;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNonUnit;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasUnit;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasUpper;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dtrsm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dtrsv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_zgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_zgemv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_ztrsm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_ztrsv;

import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Complex;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Region;
import dev.sheaf.kernels.ops.Transpose;
import org.bytedeco.javacpp.DoublePointer;

/** The real and complex routines of one precision. */
public final class BlasF64 extends BindingF64 implements Blas {
    public BlasF64(Arena arena) {
        super(arena);
    }

    @Override
    public Routine gemm(Complex alpha, Transpose opA, Matrix a, Transpose opB, Matrix b, Complex beta, Matrix c) {
        int ta = constant(opA);
        int tb = constant(opB);
        int m = c.rows();
        int n = c.cols();
        int k = opB == Transpose.NONE ? b.rows() : b.cols();
        DoublePointer pa = a.doubles();
        DoublePointer pb = b.doubles();
        DoublePointer pc = c.doubles();
        int lda = a.stride();
        int ldb = b.stride();
        int ldc = c.stride();
        DoublePointer pAlpha = scalar(alpha);
        DoublePointer pBeta = scalar(beta);
        double reAlpha = (double) alpha.re();
        double reBeta = (double) beta.re();
        return either(
                () -> cblas_zgemm(LAYOUT, ta, tb, m, n, k, pAlpha, pa, lda, pb, ldb, pBeta, pc, ldc),
                () -> cblas_dgemm(LAYOUT, ta, tb, m, n, k, reAlpha, pa, lda, pb, ldb, reBeta, pc, ldc));
    }

    @Override
    public Routine gemv(Complex alpha, Transpose op, Matrix a, Matrix x, Matrix y) {
        int trans = constant(op);
        int m = a.rows();
        int n = a.cols();
        int lda = a.stride();
        DoublePointer one = scalar(Complex.ONE);
        DoublePointer pAlpha = scalar(alpha);
        double reAlpha = (double) alpha.re();
        return either(
                () -> cblas_zgemv(LAYOUT, trans, m, n, pAlpha, a.doubles(), lda, x.doubles(), 1, one, y.doubles(), 1),
                () -> cblas_dgemv(LAYOUT, trans, m, n, reAlpha, a.doubles(), lda, x.doubles(), 1, 1, y.doubles(), 1));
    }

    @Override
    public Routine trsm(Transpose op, Region triangle, Matrix t, Matrix b) {
        int trans = constant(op);
        int uplo = triangle.isLower() ? CblasLower : CblasUpper;
        int diag = triangle.hasDiagonal() ? CblasNonUnit : CblasUnit;
        int m = b.rows();
        int n = b.cols();
        DoublePointer pt = t.doubles();
        DoublePointer pb = b.doubles();
        int ldt = t.stride();
        int ldb = b.stride();
        if (n == 1) {
            return either(
                    () -> cblas_ztrsv(LAYOUT, uplo, trans, diag, m, pt, ldt, pb, 1),
                    () -> cblas_dtrsv(LAYOUT, uplo, trans, diag, m, pt, ldt, pb, 1));
        }
        DoublePointer one = scalar(Complex.ONE);
        return either(
                () -> cblas_ztrsm(LAYOUT, CblasLeft, uplo, trans, diag, m, n, one, pt, ldt, pb, ldb),
                () -> cblas_dtrsm(LAYOUT, CblasLeft, uplo, trans, diag, m, n, 1, pt, ldt, pb, ldb));
    }

    private Routine either(Runnable ifComplex, Runnable ifReal) {
        return Routine.of(complex ? ifComplex : ifReal);
    }

    private static int constant(Transpose op) {
        return switch (op) {
            case NONE -> CblasNoTrans;
            case T -> CblasTrans;
            case H -> CblasConjTrans;
        };
    }
}
