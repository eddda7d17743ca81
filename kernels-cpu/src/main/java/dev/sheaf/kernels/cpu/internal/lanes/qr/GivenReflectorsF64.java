package dev.sheaf.kernels.cpu.internal.lanes.qr;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.cpu.internal.lanes.pack.CopiesF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import java.util.List;

/** Reflectors that come as arguments, as geqrf leaves them. NaN and infinity in them reach whatever they are applied to. */
final class GivenReflectorsF64 {
    private final int last;
    private final PackingF64 inputOfVectors;
    private final PackingF64 inputOfTau;

    /** The entries below the diagonal, and their place in the vectors, both as upper triangles. */
    private final PackF64 tails;

    private final PackF64 placeOfTails;
    private final TileReflectionF64 tiles;

    GivenReflectorsF64(Problem problem) {
        int rows = problem.shape().rows();
        int count = problem.shapes().get(1).rows();
        PackF64 packed = PackF64.dense(rows, problem.shape().cols());
        PackF64 v = ReflectorsF64.unitColumns(rows, count);
        PackF64 tau = PackF64.dense(count, 1);
        last = count - 1;
        inputOfVectors = new PackingF64(packed);
        inputOfTau = new PackingF64(tau);
        tails = packed.block(1, 0, rows - 1, count).transposed();
        placeOfTails = v.block(1, 0, rows - 1, count).transposed();
        tiles = new TileReflectionF64(v, tau.data());
    }

    void load(List<Batch> arguments, int first, int count) {
        inputOfVectors.pack(arguments.get(0), first, count);
        inputOfTau.pack(arguments.get(1), first, count);
        CopiesF64.upper(tails, placeOfTails);
    }

    /** Overwrites the tiled pack C with Q C or Q^T C. */
    void multiply(boolean transposed, PackF64 c) {
        for (int col = 0; col < c.cols(); col += TILE) {
            tiles.apply(transposed ? 0 : last, transposed ? last : 0, c, col);
        }
    }

    /** Turns the first columns of the identity into those of Q. */
    void accumulate(PackF64 q) {
        tiles.accumulate(q);
    }
}
