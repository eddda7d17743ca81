package dev.sheaf.kernels.cpu.internal.lapack.routines;

import dev.sheaf.kernels.cpu.internal.lapack.memory.Indices;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Region;
import dev.sheaf.kernels.ops.Transpose;

/** The routines that make and apply Householder reflectors. */
public interface OrthogonalRoutines {
    /** A = Q R, leaving Q as reflectors, one at a time. */
    Routine geqr2(Matrix a, Matrix tau);

    /** A P = Q R, leaving Q as reflectors. */
    Routine geqp3(Matrix a, Indices permutation, Matrix tau);

    /** Turns the reflectors in the first columns of {@code q} into Q, one at a time. */
    Routine org2r(Matrix q, Matrix tau);

    /** C = op(Q) C, one reflector at a time. A complex Q has no plain transpose. */
    Routine orm2r(Transpose op, Matrix reflectors, Matrix tau, Matrix c);

    /** A = Q H Q^H, leaving Q as reflectors below H. */
    Routine gehrd(Matrix a, Matrix tau);

    /** Turns what gehrd left into Q. */
    Routine orghr(Matrix a, Matrix tau);

    /** A = Q T Q^H, leaving Q as reflectors beside T in the triangle that it reads. */
    Routine sytrd(Region triangle, Matrix a, Matrix d, Matrix e, Matrix tau);

    /** Turns what sytrd left into Q. */
    Routine orgtr(Region triangle, Matrix a, Matrix tau);
}
