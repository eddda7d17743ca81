package dev.sheaf.kernels.cpu.internal.lanes.svd;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.ReflectorsC128;
import dev.sheaf.kernels.ops.Svd;
import org.jspecify.annotations.Nullable;

/**
 * Turns the real singular vectors of B into those of A = Q B P^T. They are sorted while they are still real, and only
 * those that are kept meet the reflectors.
 */
final class SingularVectorsC128 {
    private final SquareSvdF64 svd;
    private final BidiagonalisationC128 reduction;
    private final @Nullable ReflectorsC128 qr;
    private final PackF64 leftOfB;
    private final PackF64 rightOfB;

    /** The matrix that was reduced is left S right^T. */
    private final PackC128 left;

    private final PackC128 right;
    private final PackC128 trailingRight;

    /** U, and the transpose of V^H: the two above, or for a wide matrix the other way round. */
    private final PackC128 u;

    private final PackC128 v;
    private final PhasesC128 phases = new PhasesC128();
    private final PackingF64 outputOfU;
    private final PackingF64 outputOfVh;

    /** {@code qr} is the factorisation that came before the reduction, if any. */
    SingularVectorsC128(
            Svd operation,
            Shape shape,
            SquareSvdF64 svd,
            BidiagonalisationC128 reduction,
            @Nullable ReflectorsC128 qr) {
        this.svd = svd;
        this.reduction = reduction;
        this.qr = qr;
        leftOfB = svd.u();
        rightOfB = svd.v();
        int kept = Math.min(operation.top(), shape.min());
        left = PackC128.tiled(shape.max(), operation.vectors() == Svd.Vectors.FULL ? shape.max() : kept);
        right = PackC128.tiled(shape.min(), kept);
        trailingRight = right.block(1, 0, shape.min() - 1, kept);
        boolean wide = shape.rows() < shape.cols();
        u = wide ? right : left;
        v = wide ? left : right;
        outputOfU = u.packing();
        outputOfVh = v.transposed().packing();
    }

    void write(Batch us, Batch vhs, int first, int count) {
        left.setIdentity();
        right.setIdentity();
        svd.ranking().sortAndSignColumns(leftOfB, left.re(), count);
        svd.ranking().sortColumns(rightOfB, right.re(), count);
        reduction.left().multiply(left);
        reduction.right().multiply(trailingRight);
        if (qr != null) {
            qr.multiply(left);
        }
        phases.normalise(v, u);
        outputOfU.unpack(us, first, count);
        outputOfVh.unpack(vhs, first, count);
    }
}
