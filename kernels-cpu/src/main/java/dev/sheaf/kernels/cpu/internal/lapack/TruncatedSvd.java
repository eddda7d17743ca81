package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.cpu.internal.lapack.Lapack.Routine;
import dev.sheaf.kernels.cpu.internal.lapack.Lapack.Transpose;
import dev.sheaf.kernels.ops.Svd.Vectors;

/** The rank and pseudo-inverse of T = op(R), for a square upper triangle R. */
final class TruncatedSvd {
    private final Transpose op;
    private final Matrix r;
    private final double cutoff;
    private final Matrix t;
    private final Matrix s;
    private final Matrix coordinates;
    private final Routine valuesOnly;
    private final Routine divideAndConquer;
    private final Routine qrIteration;
    private final Routine project;
    private final Routine combine;

    /** Singular values at most {@code cutoff} times the largest count as zero. */
    TruncatedSvd(Transpose op, Matrix r, Matrix c, double cutoff, Arena arena, Lapack lapack) {
        int n = r.cols();
        this.op = op;
        this.r = r;
        this.cutoff = cutoff;
        t = arena.matrix(n, n);
        s = arena.reals(n);
        coordinates = arena.matrix(n, c.cols());
        Matrix u = arena.matrix(n, n);
        Matrix vh = arena.matrix(n, n);
        valuesOnly = lapack.gesvd(Vectors.NONE, t, u, s, vh);
        divideAndConquer = lapack.gesdd(Vectors.THIN, t, u, s, vh);
        qrIteration = lapack.gesvd(Vectors.THIN, t, u, s, vh);
        project = lapack.gemm(Complex.ONE, Transpose.ADJOINT, u, c, Complex.ZERO, coordinates);
        combine = lapack.gemm(Complex.ONE, Transpose.ADJOINT, vh, coordinates, Complex.ZERO, c);
    }

    /** Computes the singular values alone, and tells whether they converged. */
    boolean findValues() {
        return decompose(valuesOnly);
    }

    /** C = V diag(s)^+ U^H C. Tells whether the decomposition converged. */
    boolean applyPseudoinverse() {
        if (!decompose(divideAndConquer) && !decompose(qrIteration)) {
            return false;
        }
        project.run();
        int rank = rank();
        for (int col = 0; col < coordinates.cols(); col++) {
            for (int row = 0; row < coordinates.rows(); row++) {
                coordinates.set(row, col, row < rank ? coordinates.get(row, col).over(value(row)) : Complex.ZERO);
            }
        }
        return combine.run();
    }

    /** The singular values of the last decomposition. */
    Matrix values() {
        return s;
    }

    int rank() {
        int rank = 0;
        while (rank < s.rows() && value(rank) > cutoff * value(0)) {
            rank++;
        }
        return rank;
    }

    private double value(int index) {
        return s.get(index, 0).re();
    }

    private boolean decompose(Routine method) {
        for (int col = 0; col < t.cols(); col++) {
            for (int row = 0; row < t.rows(); row++) {
                Complex entry = row <= col ? r.get(row, col) : Complex.ZERO;
                if (op == Transpose.NONE) {
                    t.set(row, col, entry);
                } else {
                    t.set(col, row, entry.conjugate());
                }
            }
        }
        return method.run();
    }
}
