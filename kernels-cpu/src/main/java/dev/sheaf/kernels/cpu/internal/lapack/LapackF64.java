package dev.sheaf.kernels.cpu.internal.lapack;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dgeqp3_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgeqrf_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgesdd_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgesvd_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgetrf2_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgetrf_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dorgqr_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dormqr_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dtrtrs_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zgeqp3_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zgeqrf_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zgesdd_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zgesvd_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zgetrf2_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zgetrf_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_ztrtrs_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zungqr_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zunmqr_work;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasConjTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_zgemm;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.ops.Svd.Vectors;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.IntPointer;

/** The real and complex routines of one precision. */
final class LapackF64 implements Lapack {
    private static final int LAYOUT = LAPACK_COL_MAJOR;
    private static final byte LEFT = 'L';
    private static final byte UPPER = 'U';
    private static final byte NON_UNIT = 'N';

    private final Arena arena;
    private final boolean complex;

    LapackF64(Arena arena) {
        this.arena = arena;
        this.complex = arena.type().isComplex();
    }

    @Override
    public Routine getrf(Matrix a, Indices pivots) {
        return () -> complex
                ? LAPACKE_zgetrf_work(LAYOUT, a.rows(), a.cols(), a.doubles(), a.stride(), pivots.pointer())
                : LAPACKE_dgetrf_work(LAYOUT, a.rows(), a.cols(), a.doubles(), a.stride(), pivots.pointer());
    }

    @Override
    public Routine getrf2(Matrix a, Indices pivots) {
        return () -> complex
                ? LAPACKE_zgetrf2_work(LAYOUT, a.rows(), a.cols(), a.doubles(), a.stride(), pivots.pointer())
                : LAPACKE_dgetrf2_work(LAYOUT, a.rows(), a.cols(), a.doubles(), a.stride(), pivots.pointer());
    }

    @Override
    public Routine geqrf(Matrix a, Matrix tau) {
        return withWork((work, size) -> complex
                ? LAPACKE_zgeqrf_work(LAYOUT, a.rows(), a.cols(), a.doubles(), a.stride(), tau.doubles(), work, size)
                : LAPACKE_dgeqrf_work(LAYOUT, a.rows(), a.cols(), a.doubles(), a.stride(), tau.doubles(), work, size));
    }

    @Override
    public Routine geqp3(Matrix a, Indices permutation, Matrix tau) {
        int m = a.rows();
        int n = a.cols();
        IntPointer order = permutation.pointer();
        DoublePointer reals = realWork(2L * n);
        return withWork((work, size) -> {
            // A non-zero entry would pin its column to the front.
            permutation.clear();
            return complex
                    ? LAPACKE_zgeqp3_work(
                            LAYOUT, m, n, a.doubles(), a.stride(), order, tau.doubles(), work, size, reals)
                    : LAPACKE_dgeqp3_work(LAYOUT, m, n, a.doubles(), a.stride(), order, tau.doubles(), work, size);
        });
    }

    @Override
    public Routine orgqr(Matrix q, Matrix tau) {
        int m = q.rows();
        int n = q.cols();
        return withWork((work, size) -> complex
                ? LAPACKE_zungqr_work(LAYOUT, m, n, tau.rows(), q.doubles(), q.stride(), tau.doubles(), work, size)
                : LAPACKE_dorgqr_work(LAYOUT, m, n, tau.rows(), q.doubles(), q.stride(), tau.doubles(), work, size));
    }

    @Override
    public Routine ormqr(Transpose op, Matrix reflectors, Matrix tau, Matrix c) {
        byte trans = code(op);
        int m = c.rows();
        int n = c.cols();
        int k = tau.rows();
        int lda = reflectors.stride();
        int ldc = c.stride();
        DoublePointer a = reflectors.doubles();
        DoublePointer t = tau.doubles();
        return withWork((work, size) -> complex
                ? LAPACKE_zunmqr_work(LAYOUT, LEFT, trans, m, n, k, a, lda, t, c.doubles(), ldc, work, size)
                : LAPACKE_dormqr_work(LAYOUT, LEFT, trans, m, n, k, a, lda, t, c.doubles(), ldc, work, size));
    }

    @Override
    public Routine trtrs(Transpose op, Matrix r, Matrix b) {
        byte trans = code(op);
        int n = b.rows();
        int lda = r.stride();
        int ldb = b.stride();
        return () -> complex
                ? LAPACKE_ztrtrs_work(LAYOUT, UPPER, trans, NON_UNIT, n, b.cols(), r.doubles(), lda, b.doubles(), ldb)
                : LAPACKE_dtrtrs_work(LAYOUT, UPPER, trans, NON_UNIT, n, b.cols(), r.doubles(), lda, b.doubles(), ldb);
    }

    @Override
    public Routine gesdd(Vectors vectors, Matrix a, Matrix u, Matrix s, Matrix vh) {
        byte job = code(vectors);
        int m = a.rows();
        int n = a.cols();
        long k = a.min();
        long perRow = vectors == Vectors.NONE ? 7 : Math.max(5 * k + 7, 2L * Math.max(m, n) + 2 * k + 1);
        DoublePointer reals = realWork(k * perRow);
        IntPointer ints = new IntPointer(arena.allocate(ElementType.I32, 8 * k));
        DoublePointer pa = a.doubles();
        DoublePointer ps = s.doubles();
        DoublePointer pu = u.doubles();
        DoublePointer pv = vh.doubles();
        int lda = a.stride();
        int ldu = u.stride();
        int ldv = vh.stride();
        return withWork((work, size) -> complex
                ? LAPACKE_zgesdd_work(LAYOUT, job, m, n, pa, lda, ps, pu, ldu, pv, ldv, work, size, reals, ints)
                : LAPACKE_dgesdd_work(LAYOUT, job, m, n, pa, lda, ps, pu, ldu, pv, ldv, work, size, ints));
    }

    @Override
    public Routine gesvd(Vectors vectors, Matrix a, Matrix u, Matrix s, Matrix vh) {
        byte job = code(vectors);
        int m = a.rows();
        int n = a.cols();
        DoublePointer reals = realWork(5L * a.min());
        DoublePointer pa = a.doubles();
        DoublePointer ps = s.doubles();
        DoublePointer pu = u.doubles();
        DoublePointer pv = vh.doubles();
        int lda = a.stride();
        int ldu = u.stride();
        int ldv = vh.stride();
        return withWork((work, size) -> complex
                ? LAPACKE_zgesvd_work(LAYOUT, job, job, m, n, pa, lda, ps, pu, ldu, pv, ldv, work, size, reals)
                : LAPACKE_dgesvd_work(LAYOUT, job, job, m, n, pa, lda, ps, pu, ldu, pv, ldv, work, size));
    }

    @Override
    public Routine gemm(Complex alpha, Transpose op, Matrix a, Matrix b, Complex beta, Matrix c) {
        int trans = op == Transpose.NONE ? CblasNoTrans : CblasConjTrans;
        int m = c.rows();
        int n = c.cols();
        int k = b.rows();
        DoublePointer pa = a.doubles();
        DoublePointer pb = b.doubles();
        DoublePointer pc = c.doubles();
        int lda = a.stride();
        int ldb = b.stride();
        int ldc = c.stride();
        if (complex) {
            DoublePointer pAlpha = scalar(alpha);
            DoublePointer pBeta = scalar(beta);
            return blas(
                    () -> cblas_zgemm(LAYOUT, trans, CblasNoTrans, m, n, k, pAlpha, pa, lda, pb, ldb, pBeta, pc, ldc));
        }
        double reAlpha = (double) alpha.re();
        double reBeta = (double) beta.re();
        return blas(
                () -> cblas_dgemm(LAYOUT, trans, CblasNoTrans, m, n, k, reAlpha, pa, lda, pb, ldb, reBeta, pc, ldc));
    }

    private interface NeedsWork {
        int call(DoublePointer work, int size);
    }

    /** Gives a routine just the workspace that it asks for, since the size picks its blocking and so its bits. */
    private Routine withWork(NeedsWork routine) {
        DoublePointer answer = scalar(Complex.ZERO);
        Routine query = () -> routine.call(answer, -1);
        query.run();
        // In single precision, a large size may have been rounded down.
        int size = Math.max(1, (int) Math.nextUp(answer.get()));
        DoublePointer work = new DoublePointer(arena.allocate(arena.type(), size));
        return () -> routine.call(work, size);
    }

    /** The {@code rwork} that only complex routines take. */
    private DoublePointer realWork(long length) {
        return new DoublePointer(arena.allocate(arena.type().real(), complex ? length : 0));
    }

    private DoublePointer scalar(Complex value) {
        Matrix scalar = arena.matrix(1, 1);
        scalar.set(0, 0, value);
        return scalar.doubles();
    }

    private static Routine blas(Runnable routine) {
        return () -> {
            routine.run();
            return 0;
        };
    }

    private byte code(Transpose op) {
        return switch (op) {
            case NONE -> 'N';
            case ADJOINT -> (byte) (complex ? 'C' : 'T');
        };
    }

    private static byte code(Vectors vectors) {
        return switch (vectors) {
            case NONE -> 'N';
            case THIN -> 'S';
            case FULL -> 'A';
        };
    }
}
