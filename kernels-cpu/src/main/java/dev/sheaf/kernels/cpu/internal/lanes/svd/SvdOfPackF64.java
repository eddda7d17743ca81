package dev.sheaf.kernels.cpu.internal.lanes.svd;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.cpu.internal.lanes.pack.CopiesF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ScalesF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.ReflectorsF64;
import dev.sheaf.kernels.ops.Svd;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a real SVD before and after the QR iteration, for one pack. A wide matrix is factored through its transpose, and a tall one as Q R = (Q U) S V^T, so that
 * the rotations act on short columns.
 */
final class SvdOfPackF64 {
    private final PackingF64 input;

    /** The input or its transpose, whichever is not wide. */
    private final PackF64 tall;

    private final ScalesF64 scale;
    private final ReflectorsF64 qr;
    private final PackF64 square;
    private final SquareSvdF64 svd;

    /** The left vectors of {@link #tall}. */
    private final PackF64 left;

    private final PackF64 leftOfSquare;
    private final PackF64 topOfLeft;

    /** Null when no vectors are asked for. */
    private final @Nullable SingularVectorsF64 vectors;

    /** {@code method} prepares to factor a square pack. */
    SvdOfPackF64(Svd operation, Shape shape, Function<PackF64, SquareSvdF64> method) {
        boolean wide = shape.rows() < shape.cols();
        boolean wanted = operation.vectors() != Svd.Vectors.NONE;
        int order = shape.min();
        tall = PackF64.tiled(shape.max(), order);
        input = new PackingF64(wide ? tall.transposed() : tall);
        scale = ScalesF64.uniform(order);
        qr = new ReflectorsF64(tall);
        square = tall.rows() == order ? tall : PackF64.tiled(order, order);
        svd = method.apply(square);
        leftOfSquare = svd.u();
        int leftCols = operation.vectors() == Svd.Vectors.FULL ? shape.max() : order;
        left = square == tall || !wanted ? leftOfSquare : PackF64.tiled(shape.max(), leftCols);
        topOfLeft = left.block(0, 0, order, order);
        PackF64 u = wide ? svd.v() : left;
        PackF64 v = wide ? left : svd.v();
        vectors = wanted ? new SingularVectorsF64(svd, u, v) : null;
    }

    /** The SVD whose iteration comes between {@link #reduce} and {@link #write}. */
    SquareSvdF64 svd() {
        return svd;
    }

    void reduce(Batch batch, int first, int count) {
        input.pack(batch, first, count);
        scale.measure(tall);
        scale.divide(tall, tall);
        if (square != tall) {
            qr.factor();
            CopiesF64.upper(tall, square);
            square.setZeroBelowDiagonal();
        }
        svd.bidiagonalise();
    }

    void write(Result result, int first, int count) {
        if (left != leftOfSquare) {
            left.setIdentity();
            CopiesF64.copy(leftOfSquare, topOfLeft);
            qr.multiply(left);
        }
        if (vectors != null) {
            vectors.write(result.get(0), result.get(2), first, count);
        }
        svd.report(scale, result, vectors != null ? 1 : 0, first, count);
    }
}
