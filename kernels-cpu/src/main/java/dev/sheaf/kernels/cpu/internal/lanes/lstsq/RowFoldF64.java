package dev.sheaf.kernels.cpu.internal.lanes.lstsq;

import static dev.sheaf.kernels.cpu.internal.lanes.lstsq.BlockOfRowsF64.ROWS;
import static dev.sheaf.kernels.cpu.internal.lanes.lstsq.BlockOfRowsF64.STRIDE;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.EPS;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.internal.Reuse;
import java.util.Arrays;

/**
 * Folds the rows of one tall problem into n + 1, block by block, and so reads it once. For an orthogonal Q:
 *
 * <pre>Q^T [A B] = [R C; 0 E],  and the last row holds the length of each column of E</pre>
 *
 * <p>Step j zeroes the block's column u against R's diagonal entry d, which is never negative. With norm = |(d, u)|, a later
 * column (r, b) becomes r' = r + (u·b - (norm - d) r) / norm and b' = b - u (r + r') / (norm + d).
 */
final class RowFoldF64 {
    /** A sum of squares below this may have lost terms to underflow, and its column counts as zeros. */
    private static final double TINY = Double.MIN_NORMAL / EPS;

    /** That is harmless beside a whole column of at least this squared length. */
    private static final double LEAST_SQUARES = TINY / EPS / EPS / EPS;

    /** What a step leaves for the later columns: norm - d, 1 / norm and 1 / (norm + d). All are zero if it does nothing. */
    private static final int SCALARS = 3;

    private final int rows;
    private final int order;
    private final int sides;
    private final BlockOfRowsF64 a;
    private final BlockOfRowsF64 b;
    private final CompensatedSumsF64 r;

    /** C, over the sums of E's squares. */
    private final CompensatedSumsF64 c;

    private final double[] products;

    /** A block's steps, as {@link #kept} holds them: their vectors, and then their scalars. */
    private final int stepsLength;

    private final double[] scalars;
    private final Reuse reuse = new Reuse(1);

    /** The steps of all blocks, for an A that may come again. It is made on first use. */
    private double[] kept = {};

    RowFoldF64(Shape shape, int sides) {
        rows = shape.rows();
        order = shape.cols();
        this.sides = sides;
        a = new BlockOfRowsF64(order);
        b = new BlockOfRowsF64(sides);
        r = new CompensatedSumsF64((order + 1) * order);
        c = new CompensatedSumsF64((order + 1) * sides);
        products = new double[order + TILE];
        scalars = new double[order * SCALARS];
        stepsLength = order * (STRIDE + SCALARS);
    }

    /** Folds one problem to a place in the two small batches. It tells whether the squares stayed in range, and so all is finite. */
    boolean fold(Batch as, Batch bs, int matrix, Batch rs, Batch cs, int place) {
        boolean factored = reuse.holds(as, matrix, 1);
        if (!factored) {
            r.clear();
            a.clearOverhang();
        }
        c.clear();
        for (int top = 0, steps = 0; top < rows; top += ROWS, steps += stepsLength) {
            b.load(bs, matrix, top);
            if (factored) {
                reflectSides(kept, steps, kept, steps + order * STRIDE);
                continue;
            }
            a.load(as, matrix, top);
            factorBlock();
            reflectSides(a.data, a.origin, scalars, 0);
            if (as.distinct() != null) {
                keep(steps);
            }
        }
        for (int at = order * sides; at < c.values.length; at++) {
            c.values[at] = (double) Math.sqrt(c.values[at]);
        }
        System.arraycopy(r.values, 0, rs.array(), rs.start(place), rs.stride());
        System.arraycopy(c.values, 0, cs.array(), cs.start(place), cs.stride());
        return hasModerateColumns(r.values, as, matrix) && hasModerateColumns(c.values, bs, matrix);
    }

    private void factorBlock() {
        for (int j = 0; j < order; j++) {
            for (int col = j; col < order; col += TILE) {
                a.projectTile(j, col, products);
            }
            chooseStep(j);
            for (int col = j + 1; col < order; col++) {
                products[col] = reflectEntry(r, j * order + col, products[col], scalars, j * SCALARS);
            }
            Arrays.fill(products, order, products.length, 0);
            for (int col = j + 1; col < order; col += TILE) {
                a.subtractFromTile(j, col, products);
            }
        }
    }

    private void chooseStep(int j) {
        int at = j * SCALARS;
        double squares = products[j];
        if (squares < TINY) {
            Arrays.fill(scalars, at, at + SCALARS, 0);
            return;
        }
        double d = r.values[j * order + j];
        double norm = (double) Math.sqrt(Math.fma(d, d, squares));
        scalars[at] = squares / (norm + d);
        scalars[at + 1] = 1 / norm;
        scalars[at + 2] = 1 / (norm + d);
        r.add(j * order + j, scalars[at]);
    }

    private void reflectSides(double[] vectors, int origin, double[] steps, int first) {
        for (int col = 0; col < sides; col++) {
            for (int j = 0, u = origin; j < order; j++, u += STRIDE) {
                double product = b.project(vectors, u, col);
                b.subtract(vectors, u, col, reflectEntry(c, j * sides + col, product, steps, first + j * SCALARS));
            }
            c.add(order * sides + col, b.project(b.data, b.at(col), col));
        }
    }

    /** Turns r into r', and returns the multiple of u that b loses. */
    private static double reflectEntry(CompensatedSumsF64 entries, int at, double product, double[] steps, int step) {
        double before = entries.values[at];
        entries.add(at, (product - steps[step] * before) * steps[step + 1]);
        return (before + entries.values[at]) * steps[step + 2];
    }

    private void keep(int steps) {
        if (kept.length == 0) {
            kept = new double[((rows - 1) / ROWS + 1) * stepsLength];
        }
        System.arraycopy(a.data, a.origin, kept, steps, order * STRIDE);
        System.arraycopy(scalars, 0, kept, steps + order * STRIDE, scalars.length);
    }

    /** Squares that are zero may have underflowed, so only the source can tell that a column is. */
    private static boolean hasModerateColumns(double[] entries, Batch source, int matrix) {
        int cols = source.shape().cols();
        boolean moderate = true;
        for (int col = 0; col < cols; col++) {
            double squares = 0;
            for (int at = col; at < entries.length; at += cols) {
                squares += entries[at] * entries[at];
            }
            moderate &= squares == 0 ? isZero(source, matrix, col) : squares > LEAST_SQUARES && squares < 1 / TINY;
        }
        return moderate;
    }

    private static boolean isZero(Batch source, int matrix, int col) {
        double[] values = source.doubles();
        for (int at = source.start(matrix) + col, end = at + source.stride();
                at != end;
                at += source.shape().cols()) {
            if (values[at] != 0) {
                return false;
            }
        }
        return true;
    }
}
