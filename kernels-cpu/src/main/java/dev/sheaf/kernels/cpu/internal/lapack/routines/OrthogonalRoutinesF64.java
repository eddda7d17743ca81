package dev.sheaf.kernels.cpu.internal.lapack.routines;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dgehrd_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgeqp3_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgeqr2_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dorghr_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dorgqr_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dorgtr_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dormqr_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dsytrd_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zgehrd_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zgeqp3_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zgeqr2_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zhetrd_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zunghr_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zungqr_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zungtr_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_zunmqr_work;

import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Indices;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Region;
import dev.sheaf.kernels.ops.Transpose;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.IntPointer;

/** The real and complex routines of one precision. */
final class OrthogonalRoutinesF64 extends BindingF64 implements OrthogonalRoutines {
    private static final byte LEFT = 'L';

    OrthogonalRoutinesF64(Arena arena) {
        super(arena);
    }

    @Override
    public Routine geqr2(Matrix a, Matrix tau) {
        DoublePointer work = work(a.cols());
        return () -> complex
                ? LAPACKE_zgeqr2_work(LAYOUT, a.rows(), a.cols(), a.doubles(), a.stride(), tau.doubles(), work)
                : LAPACKE_dgeqr2_work(LAYOUT, a.rows(), a.cols(), a.doubles(), a.stride(), tau.doubles(), work);
    }

    @Override
    public Routine geqp3(Matrix a, Indices permutation, Matrix tau) {
        int m = a.rows();
        int n = a.cols();
        IntPointer order = permutation.pointer();
        DoublePointer reals = realWork(2L * n);
        return withWork(a, 3 * n + 1, (work, size) -> {
            // A non-zero entry would pin its column to the front.
            permutation.clear();
            return complex
                    ? LAPACKE_zgeqp3_work(
                            LAYOUT, m, n, a.doubles(), a.stride(), order, tau.doubles(), work, size, reals)
                    : LAPACKE_dgeqp3_work(LAYOUT, m, n, a.doubles(), a.stride(), order, tau.doubles(), work, size);
        });
    }

    @Override
    public Routine org2r(Matrix q, Matrix tau) {
        int m = q.rows();
        int n = q.cols();
        return unblocked(
                n,
                (work, size) -> complex
                        ? LAPACKE_zungqr_work(
                                LAYOUT, m, n, tau.rows(), q.doubles(), q.stride(), tau.doubles(), work, size)
                        : LAPACKE_dorgqr_work(
                                LAYOUT, m, n, tau.rows(), q.doubles(), q.stride(), tau.doubles(), work, size));
    }

    @Override
    public Routine orm2r(Transpose op, Matrix reflectors, Matrix tau, Matrix c) {
        byte trans = code(op);
        int m = c.rows();
        int n = c.cols();
        int k = tau.rows();
        int lda = reflectors.stride();
        int ldc = c.stride();
        DoublePointer a = reflectors.doubles();
        DoublePointer t = tau.doubles();
        return unblocked(
                n,
                (work, size) -> complex
                        ? LAPACKE_zunmqr_work(LAYOUT, LEFT, trans, m, n, k, a, lda, t, c.doubles(), ldc, work, size)
                        : LAPACKE_dormqr_work(LAYOUT, LEFT, trans, m, n, k, a, lda, t, c.doubles(), ldc, work, size));
    }

    @Override
    public Routine gehrd(Matrix a, Matrix tau) {
        int n = a.rows();
        return withWork((work, size) -> complex
                ? LAPACKE_zgehrd_work(LAYOUT, n, 1, n, a.doubles(), a.stride(), tau.doubles(), work, size)
                : LAPACKE_dgehrd_work(LAYOUT, n, 1, n, a.doubles(), a.stride(), tau.doubles(), work, size));
    }

    @Override
    public Routine orghr(Matrix a, Matrix tau) {
        int n = a.rows();
        return withWork((work, size) -> complex
                ? LAPACKE_zunghr_work(LAYOUT, n, 1, n, a.doubles(), a.stride(), tau.doubles(), work, size)
                : LAPACKE_dorghr_work(LAYOUT, n, 1, n, a.doubles(), a.stride(), tau.doubles(), work, size));
    }

    @Override
    public Routine sytrd(Region triangle, Matrix a, Matrix d, Matrix e, Matrix tau) {
        byte uplo = code(triangle);
        int n = a.rows();
        int lda = a.stride();
        DoublePointer pa = a.doubles();
        return withWork((work, size) -> complex
                ? LAPACKE_zhetrd_work(LAYOUT, uplo, n, pa, lda, d.doubles(), e.doubles(), tau.doubles(), work, size)
                : LAPACKE_dsytrd_work(LAYOUT, uplo, n, pa, lda, d.doubles(), e.doubles(), tau.doubles(), work, size));
    }

    @Override
    public Routine orgtr(Region triangle, Matrix a, Matrix tau) {
        byte uplo = code(triangle);
        return withWork((work, size) -> complex
                ? LAPACKE_zungtr_work(LAYOUT, uplo, a.rows(), a.doubles(), a.stride(), tau.doubles(), work, size)
                : LAPACKE_dorgtr_work(LAYOUT, uplo, a.rows(), a.doubles(), a.stride(), tau.doubles(), work, size));
    }
}
