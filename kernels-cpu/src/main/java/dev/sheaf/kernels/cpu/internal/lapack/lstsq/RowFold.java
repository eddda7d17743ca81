package dev.sheaf.kernels.cpu.internal.lapack.lstsq;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Region;
import dev.sheaf.kernels.cpu.internal.lapack.qr.BlockedQr;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Lapack;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.ops.Transpose;

/**
 * Folds the rows of a matrix that outgrows the cache into a triangle. Each block of rows is factored on its own, and the stack
 * of their triangles is reduced in turn. Memory is read once, where reflectors of the whole height would read it for each
 * column.
 */
public final class RowFold {
    /** A block stays in the L2 cache. */
    private static final int BLOCK_BYTES = 128 << 10;

    /** With fewer blocks, so does the whole matrix. */
    private static final int FEWEST_BLOCKS = 4;

    /** A block's rows for each column, so that the stack is small beside the matrix. */
    private static final int LEAST_ASPECT = 8;

    private final Matrix a;
    private final Matrix sides;
    private final boolean adjoint;
    private final int order;
    private final int blocks;

    /** One block at a time: its rows, its scalars, its triangle, and its rows of the sides. */
    private final Matrix block;

    private final Matrix tau;
    private final Matrix triangle;
    private final Matrix blockOfSides;
    private final Routine factorBlock;
    private final Routine applyBlock;

    /** The same for all blocks, one below the other. */
    private final Matrix taus;

    private final Matrix triangles;
    private final Matrix heads;
    private final ThinQr stack;

    RowFold(Matrix a, Transpose op, Matrix sides, Arena arena, Lapack lapack) {
        this.a = a;
        this.sides = sides;
        adjoint = op != Transpose.NONE;
        order = a.cols();
        int height = height(a.type(), order);
        blocks = (a.rows() - 1) / height + 1;
        block = arena.matrix(height, order);
        tau = arena.matrix(order, 1);
        triangle = arena.matrix(order, order);
        blockOfSides = arena.matrix(height, sides.cols());
        BlockedQr qr = new BlockedQr(arena, lapack);
        factorBlock = qr.factor(block, tau);
        applyBlock = qr.apply(op, block, tau, blockOfSides);
        taus = arena.matrix(blocks * order, 1);
        triangles = arena.matrix(blocks * order, order);
        heads = arena.matrix(blocks * order, sides.cols());
        stack = ThinQr.of(triangles, op, heads, arena, lapack);
    }

    /** Whether a matrix of this size is folded. */
    public static boolean pays(ElementType type, int rows, int cols) {
        return cols > 1 && height(type, cols) >= LEAST_ASPECT * cols && rows > FEWEST_BLOCKS * height(type, cols);
    }

    ThinQr thinQr() {
        return new ThinQr(stack.r(), Routine.of(this::factor), Routine.of(adjoint ? this::project : this::expand));
    }

    private void factor() {
        for (int i = 0; i < blocks; i++) {
            fetch(a, i, block);
            factorBlock.run();
            a.copyRows(block, 0, i * block.rows(), rowsOf(i));
            taus.copyRows(tau, 0, i * order, order);
            triangle.copyRows(block, 0, 0, order);
            triangle.keep(Region.UPPER);
            triangles.copyRows(triangle, 0, i * order, order);
        }
        stack.factor().run();
    }

    private void project() {
        for (int i = 0; i < blocks; i++) {
            fetch(sides, i, blockOfSides);
            reflect(i);
            heads.copyRows(blockOfSides, 0, i * order, order);
        }
        stack.applyQ().run();
        sides.copyRows(heads, 0, 0, order);
    }

    private void expand() {
        heads.clear();
        heads.copyRows(sides, 0, 0, order);
        stack.applyQ().run();
        for (int i = 0; i < blocks; i++) {
            blockOfSides.clear();
            blockOfSides.copyRows(heads, i * order, 0, order);
            reflect(i);
            sides.copyRows(blockOfSides, 0, i * block.rows(), rowsOf(i));
        }
    }

    private void reflect(int i) {
        fetch(a, i, block);
        tau.copyRows(taus, i * order, 0, order);
        applyBlock.run();
    }

    /** The last block is filled up with zeros. */
    private void fetch(Matrix whole, int i, Matrix part) {
        if (rowsOf(i) < part.rows()) {
            part.clear();
        }
        part.copyRows(whole, i * part.rows(), 0, rowsOf(i));
    }

    private int rowsOf(int i) {
        return Math.min(block.rows(), a.rows() - i * block.rows());
    }

    private static int height(ElementType type, int cols) {
        return BLOCK_BYTES / type.bytes() / cols;
    }
}
