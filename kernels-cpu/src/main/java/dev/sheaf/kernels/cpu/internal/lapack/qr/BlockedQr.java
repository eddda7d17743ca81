package dev.sheaf.kernels.cpu.internal.lapack.qr;

import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Lapack;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.ops.Transpose;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * geqrf, orgqr and ormqr by panels of reflectors, each a {@link BlockReflector}. LAPACK's own take one reflector at a time
 * up to 128 of them, at a fraction of the speed of products. A wide panel is itself worked in narrow ones.
 */
public final class BlockedQr {
    /** Fewer reflectors than this, or fewer columns for them to meet, do not pay for a T. */
    private static final int FEWEST = 48;

    private static final int FEWEST_COLUMNS = 8;
    private static final int NARROW = 16;

    /** From this many reflectors on, the matrix outgrows the cache, and wide panels save passes over it. */
    private static final int MANY = 384;

    private static final int WIDE = 48;

    /** OpenBLAS's gemv adds up a column in blocks on x86, but on Arm in one running sum, whose error grows with its length. */
    private static final int LONGEST_SUM = System.getProperty("os.arch").equals("aarch64") ? 4096 : Integer.MAX_VALUE;

    private final Arena arena;
    private final Lapack lapack;

    /** Some reflectors, from the diagonal down. */
    private record Panel(int first, int end, Matrix reflectors, Matrix tau) {
        /** The rows of C that it changes, from a column on. */
        Matrix reach(Matrix c, int col) {
            return c.block(first, col, c.rows() - first, c.cols() - col);
        }
    }

    public BlockedQr(Arena arena, Lapack lapack) {
        this.arena = arena;
        this.lapack = lapack;
    }

    /** Whether this many reflectors are applied in blocks to enough columns. */
    public static boolean isBlocked(int count) {
        return count >= FEWEST;
    }

    /** Whether columns of this length must be summed in slices. Even a single reflector is then a block. */
    public static boolean isLong(int rows) {
        return rows > LONGEST_SUM;
    }

    /** A = Q R, leaving Q as reflectors. */
    public Routine factor(Matrix a, Matrix tau) {
        return factor(a, tau, roomFor(tau, a));
    }

    /** Turns the reflectors in the first columns of {@code q} into Q. */
    public Routine formQ(Matrix q, Matrix tau) {
        return formQ(q, tau, roomFor(tau, q));
    }

    /** C = op(Q) C. A complex Q has no plain transpose. */
    public Routine apply(Transpose op, Matrix reflectors, Matrix tau, Matrix c) {
        if (!isLong(c.rows()) && (!isBlocked(tau.rows()) || c.cols() < FEWEST_COLUMNS)) {
            return lapack.orthogonal().orm2r(op, reflectors, tau, c);
        }
        BlockReflector block = roomFor(tau, c);
        List<Routine> steps = new ArrayList<>();
        for (Panel panel : panels(reflectors, tau)) {
            steps.add(
                    op == Transpose.NONE ? 0 : steps.size(),
                    block.apply(op, panel.reflectors, panel.tau, panel.reach(c, 0)));
        }
        return Routine.inTurn(steps);
    }

    private Routine factor(Matrix a, Matrix tau, BlockReflector block) {
        if (!hasPanels(tau, a)) {
            return lapack.orthogonal().geqr2(a, tau);
        }
        List<Routine> steps = new ArrayList<>();
        for (Panel panel : panels(a, tau)) {
            steps.add(factor(panel.reflectors, panel.tau, block));
            if (panel.end < a.cols()) {
                steps.add(block.apply(Transpose.H, panel.reflectors, panel.tau, panel.reach(a, panel.end)));
            }
        }
        return Routine.inTurn(steps);
    }

    /** From the last panel back, each meets the columns after it, and then becomes its own. */
    private Routine formQ(Matrix q, Matrix tau, BlockReflector block) {
        int count = tau.rows();
        if (!hasPanels(tau, q)) {
            return lapack.orthogonal().org2r(q, tau);
        }
        List<Routine> steps = new ArrayList<>();
        for (Panel panel : panels(q, tau)) {
            steps.add(Routine.of(q.block(0, panel.first, panel.first, panel.end - panel.first)::clear));
            steps.add(formQ(panel.reflectors, panel.tau, block));
            if (panel.end < q.cols()) {
                steps.add(block.apply(Transpose.NONE, panel.reflectors, panel.tau, panel.reach(q, panel.end)));
            }
        }
        steps.add(Routine.of(q.block(0, count, count, q.cols() - count)::clear));
        steps.add(Routine.of(q.block(count, count, q.rows() - count, q.cols() - count)::setIdentity));
        Collections.reverse(steps);
        return Routine.inTurn(steps);
    }

    private BlockReflector roomFor(Matrix tau, Matrix c) {
        int count = tau.rows();
        int width = isBlocked(count) || isLong(c.rows()) ? width(count) : 0;
        return new BlockReflector(width, c.rows(), c.cols(), arena, lapack.blas());
    }

    private static boolean hasPanels(Matrix tau, Matrix a) {
        return isBlocked(tau.rows()) || isLong(a.rows()) && tau.rows() > 1;
    }

    private static List<Panel> panels(Matrix reflectors, Matrix tau) {
        List<Panel> panels = new ArrayList<>();
        for (int first = 0, count = tau.rows(); first < count; first += width(count)) {
            int size = Math.min(width(count), count - first);
            panels.add(new Panel(
                    first,
                    first + size,
                    reflectors.block(first, first, reflectors.rows() - first, size),
                    tau.block(first, 0, size, 1)));
        }
        return panels;
    }

    private static int width(int count) {
        return count <= NARROW ? 1 : count < MANY ? NARROW : WIDE;
    }
}
