package dev.sheaf.kernels.cpu.internal.lapack.routines;

import dev.sheaf.kernels.cpu.internal.lapack.memory.Complex;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Region;
import dev.sheaf.kernels.ops.Transpose;

/** Products and triangular solves. */
public interface Blas {
    /** C = alpha op(A) op(B) + beta C. */
    Routine gemm(Complex alpha, Transpose opA, Matrix a, Transpose opB, Matrix b, Complex beta, Matrix c);

    /** y = alpha op(A) x + y, where x and y are each a whole row or column. */
    Routine gemv(Complex alpha, Transpose op, Matrix a, Matrix x, Matrix y);

    /** B = T^-1 B, by trsv for one column. A strict triangle has ones on its diagonal. */
    default Routine trsm(Region triangle, Matrix t, Matrix b) {
        return trsm(Transpose.NONE, triangle, t, b);
    }

    /** B = op(T)^-1 B. */
    Routine trsm(Transpose op, Region triangle, Matrix t, Matrix b);
}
