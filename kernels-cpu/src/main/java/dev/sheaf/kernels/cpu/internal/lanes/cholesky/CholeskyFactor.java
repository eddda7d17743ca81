package dev.sheaf.kernels.cpu.internal.lanes.cholesky;

/** The Cholesky factorisation of one pack, real or complex. */
public interface CholeskyFactor {
    /** Writes U, as potrf, for the first {@code count} lanes. */
    void factor(int count);

    /** Whether a lane failed for another reason than a minor that is not positive. */
    boolean isHard(int lane);

    /** Unless the lane is hard: 0, or the order of its first leading minor that is not positive. */
    int info(int lane);
}
