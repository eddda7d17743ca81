package dev.sheaf.kernels.cpu.internal.lanes.svd;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.ReflectorsC128;

/**
 * A = Q B P^T for an A that is not wide, with Q and P unitary and B real and upper bidiagonal, as gebrd. P is not
 * conjugated, so the rows of A are reduced exactly as its columns are.
 */
public final class BidiagonalisationC128 {
    private final PackF64 b;
    private final ReflectorsC128 left;
    private final ReflectorsC128 right;

    /** Prepares to reduce what {@code a} will hold. */
    public BidiagonalisationC128(PackC128 a) {
        b = a.re().block(0, 0, a.cols(), a.cols());
        left = new ReflectorsC128(a);
        right = new ReflectorsC128(a.block(0, 1, a.rows(), a.cols() - 1).transposed());
    }

    /** Overwrites A. */
    public void reduce() {
        for (int k = 0; k < b.cols(); k++) {
            left.reflect(k);
            left.updateRest(k);
            if (k < b.cols() - 1) {
                right.reflect(k);
                right.updateRest(k);
            }
        }
    }

    /** A square view whose two diagonals are B. Its other entries mean nothing. */
    public PackF64 b() {
        return b;
    }

    /** Q. */
    public ReflectorsC128 left() {
        return left;
    }

    /** P without its first row and column, which are those of the identity. */
    public ReflectorsC128 right() {
        return right;
    }
}
