package dev.sheaf.kernels.cpu.internal.lanes.qr;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import jdk.incubator.vector.DoubleVector;

/**
 * The Householder reflectors H_k = I - tau_k v_k v_k^T that take the columns of a scaled pack to an upper triangle, with
 * LAPACK's signs. v_k is zero above row k and one at row k, and Q is H_0 H_1 ...
 *
 * <p>They are applied to tiled packs, one tile at a time so that it stays in the L1 cache. Tiles are counted from the
 * right, which leaves the partial one where the work is least.
 */
public final class ReflectorsF64 {
    private final PackF64 a;

    /** How many reflectors can differ from the identity: one of length 1 never does. */
    private final int count;

    private final PackF64 v;
    private final PackF64 tau;
    private final TileReflectionF64 tiles;
    private final RowReflectionF64 rows;
    private final HouseholderF64 householder = new HouseholderF64();

    /** Room for the reflectors of what {@code a} will hold. */
    public ReflectorsF64(PackF64 a) {
        this.a = a;
        count = Math.max(0, Math.min(a.rows() - 1, a.cols()));
        v = unitColumns(a.rows(), count);
        tau = PackF64.dense(Math.min(a.rows(), a.cols()), 1);
        tiles = new TileReflectionF64(v, tau.data());
        rows = new RowReflectionF64(v, tau.data());
    }

    /** The first columns of the identity, in the layout of {@link #vectors}. */
    static PackF64 unitColumns(int rows, int cols) {
        PackF64 transposed = PackF64.tiled(cols, rows);
        transposed.setIdentity();
        return transposed.transposed();
    }

    /** The vectors, as contiguous columns that end in zeros. */
    public PackF64 vectors() {
        return v;
    }

    /** The scalar factors, as a column. */
    public PackF64 tau() {
        return tau;
    }

    /** Overwrites the upper triangle with R, as geqrf. What is left below it means nothing. */
    public void factor() {
        factor(a);
    }

    /** As {@link #factor()}, where the pack is the first columns of {@code augmented}. The others become Q^T B. */
    public void factor(PackF64 augmented) {
        for (int col = TileReflectionF64.firstTile(augmented); col < augmented.cols(); col += TILE) {
            int done = Math.min(col, count);
            if (done > 0) {
                tiles.apply(0, done - 1, augmented, col);
            }
            for (int k = Math.max(col, 0); k < Math.min(col + TILE, count); k++) {
                makeReflector(k);
                if (k < col + TILE - 1) {
                    tiles.apply(k, k, augmented, col);
                }
                storeBeta(k);
            }
        }
    }

    /**
     * Overwrites B with the bits of Q^T B that {@link #factor(PackF64)} gives beside A. The grouping of the reflectors
     * decides where sums restart, so each tile gets the groups that it would get there.
     */
    public void replay(PackF64 b) {
        for (int col = TileReflectionF64.firstTile(b); col < b.cols(); col += TILE) {
            int augmentedCol = a.cols() + col;
            int done = Math.min(augmentedCol, count);
            if (done > 0) {
                tiles.apply(0, done - 1, b, col);
            }
            for (int k = Math.max(augmentedCol, 0); k < count; k++) {
                tiles.apply(k, k, b, col);
            }
        }
    }

    /** Overwrites C with Q C, as ormqr. */
    public void multiply(PackF64 c) {
        for (int col = TileReflectionF64.firstTile(c); col < c.cols() && count > 0; col += TILE) {
            tiles.apply(count - 1, 0, c, col);
        }
    }

    /** Turns the first columns of the identity into those of Q, as orgqr. */
    public void accumulate(PackF64 q) {
        tiles.accumulate(q);
    }

    /** As {@link #factor()}, where the pack is the transpose of the tiled {@code columns}, whose spare ones are zero. */
    void factorRows(PackF64 columns) {
        for (int k = 0; k < count; k++) {
            reflect(k);
            rows.apply(k, columns, k + 1);
        }
    }

    /** Turns the first rows of the identity into those of Q^T. H_k leaves the rows before k alone. */
    void accumulateRows(PackF64 qt) {
        for (int k = count - 1; k >= 0; k--) {
            rows.apply(k, qt, k);
        }
    }

    /** One step on its own: makes H_k and puts beta on the diagonal. */
    public void reflect(int k) {
        makeReflector(k);
        storeBeta(k);
    }

    /** Applies H_k to the columns of C from {@code fromCol} on. */
    public void apply(int k, PackF64 c, int fromCol) {
        for (int col = fromCol; col < c.cols(); col += TILE) {
            tiles.apply(k, k, c, col);
        }
    }

    /** Applies H_k to the rows of C from {@code fromRow} on. Its spare columns must be zero. */
    public void applyToRows(int k, PackF64 c, int fromRow) {
        rows.apply(k, c, fromRow);
    }

    /** The reflector that takes column k, from the diagonal down, to (beta, 0). */
    private void makeReflector(int k) {
        double[] data = a.data();
        int step = a.rowStep();
        int head = a.at(k, k);
        int end = a.at(a.rows(), k);
        householder.clear();
        householder.add(data, head + step, end, step);
        householder.choose(data, head, tau.data(), k * WIDTH);
        DoubleVector boost = fromArray(LANES, householder.factors, 0);
        DoubleVector factor = fromArray(LANES, householder.factors, WIDTH);
        double[] vectors = v.data();
        for (int at = head + step, out = v.at(k + 1, k); at != end; at += step, out += WIDTH) {
            fromArray(LANES, data, at).mul(boost).mul(factor).intoArray(vectors, out);
        }
    }

    private void storeBeta(int k) {
        fromArray(LANES, householder.beta, 0).intoArray(a.data(), a.at(k, k));
    }
}
