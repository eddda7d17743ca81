package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.ops.Svd.Vectors;

/**
 * LAPACK and BLAS for one element type, under their real names. A method binds a routine to its operands, takes the
 * sizes from them and allocates the workspace; the routine then runs once per matrix.
 */
interface Lapack {
    /** A routine bound to its operands. */
    interface Routine {
        /** Runs it and returns LAPACK's {@code info}. */
        int call();

        /** Runs it and tells whether it succeeded. */
        default boolean run() {
            int info = call();
            if (info < 0) {
                throw new IllegalStateException("LAPACK rejected argument " + -info);
            }
            return info == 0;
        }
    }

    /** How a routine reads a matrix. */
    enum Transpose {
        NONE,
        /** The conjugate transpose. */
        ADJOINT
    }

    /** P A = L U. Fast, but it mishandles a subnormal pivot. */
    Routine getrf(Matrix a, Indices pivots);

    /** P A = L U, by the reference code. */
    Routine getrf2(Matrix a, Indices pivots);

    /** A = Q R, leaving Q as reflectors. */
    Routine geqrf(Matrix a, Matrix tau);

    /** A P = Q R, leaving Q as reflectors. */
    Routine geqp3(Matrix a, Indices permutation, Matrix tau);

    /** Turns the reflectors in the first columns of {@code q} into Q. */
    Routine orgqr(Matrix q, Matrix tau);

    /** C = op(Q) C. */
    Routine ormqr(Transpose op, Matrix reflectors, Matrix tau, Matrix c);

    /** B = op(R)^-1 B for an upper triangle R. It fails, and leaves B alone, if the diagonal holds a zero. */
    Routine trtrs(Transpose op, Matrix r, Matrix b);

    /** A = U diag(s) V^H by divide and conquer, destroying A. */
    Routine gesdd(Vectors vectors, Matrix a, Matrix u, Matrix s, Matrix vh);

    /** A = U diag(s) V^H by QR iteration, destroying A. */
    Routine gesvd(Vectors vectors, Matrix a, Matrix u, Matrix s, Matrix vh);

    /** C = alpha op(A) B + beta C. */
    Routine gemm(Complex alpha, Transpose op, Matrix a, Matrix b, Complex beta, Matrix c);
}
