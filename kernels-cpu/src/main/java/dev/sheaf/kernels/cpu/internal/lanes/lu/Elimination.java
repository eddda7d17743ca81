package dev.sheaf.kernels.cpu.internal.lanes.lu;

/** Gaussian elimination of one pack, real or complex, in place. */
public interface Elimination {
    /** Overwrites the matrix with L and U, as getrf. The column under a zero pivot is left undivided. */
    void factor();

    /** The row that step k exchanged with row k. */
    int pivotRow(int k, int lane);

    /** The 1-based step of the first pivot that is exactly zero, or 0. */
    int info(int lane);
}
