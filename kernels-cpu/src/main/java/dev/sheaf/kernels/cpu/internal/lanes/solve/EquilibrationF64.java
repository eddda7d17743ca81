package dev.sheaf.kernels.cpu.internal.lanes.solve;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.RangeCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ScalesF64;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;

/** Replaces a square A with R A C, for diagonal R and C of powers of two. That is exact. */
final class EquilibrationF64 {
    /** What is measured, and what is scaled. */
    private final PackF64 a;

    private final PackF64[] parts;

    /** What the last tile of a row holds past the matrix. */
    private final PackF64 overhang;

    private final PackF64 r;
    private final PackF64 c;
    private final RangeCheckF64 range;

    /** Prepares to scale what the tiled pack {@code a} will hold. */
    EquilibrationF64(PackF64 a) {
        this(a, new PackF64[] {a});
    }

    /** As above, for a complex matrix whose scales are those of the real pack {@code sizes}. */
    EquilibrationF64(PackF64 sizes, PackC128 a) {
        this(sizes, new PackF64[] {a.re(), a.im()});
    }

    private EquilibrationF64(PackF64 a, PackF64[] parts) {
        int order = a.rows();
        this.a = a;
        this.parts = parts;
        overhang = a.block(0, order, order, Math.floorMod(-order, TILE));
        PackF64 both = PackF64.dense(2 * order + TILE - 1, 1).block(0, 0, 2 * order, 1);
        r = both.block(0, 0, order, 1);
        c = both.block(order, 0, order, 1);
        range = RangeCheckF64.moderate(both);
    }

    /** Brings the largest entry of each row, and then of each column, into [1, 2). */
    void balance() {
        overhang.setZero();
        measureRows();
        for (int col = 0; col < a.cols(); col += TILE) {
            measureColumns(col);
        }
        checkAndScale();
    }

    /** Brings the diagonal into [1, 4), and keeps a symmetric matrix so. */
    void balanceDiagonal() {
        measureDiagonal();
        checkAndScale();
    }

    /** Whether a lane's scales are moderate. After {@link #balance} its entries are then finite too. */
    boolean isModerate(int lane) {
        return range.passed(lane);
    }

    /** Overwrites B with R B. */
    void scaleSides(PackF64 b) {
        scale(r, b, PackF64.ONES);
    }

    /** Overwrites Y with X = C Y. */
    void unscaleSolution(PackF64 y) {
        scale(c, y, PackF64.ONES);
    }

    /** A^-1 = C (R A C)^-1 R. */
    void unscaleInverse(PackF64 inverse) {
        scale(c, inverse, r);
    }

    /** The power of two by which row and column k together have multiplied the determinant. */
    int shift(int k, int lane) {
        return Math.getExponent(r.get(k, 0, lane) * c.get(k, 0, lane));
    }

    private void checkAndScale() {
        range.scan();
        for (PackF64 part : parts) {
            scale(r, part, c);
        }
    }

    /** Compares exponent fields, as {@link ScalesF64} does. */
    private void measureRows() {
        double[] data = a.data();
        IntVector field = broadcast(LANES, Double.POSITIVE_INFINITY).reinterpretAsInts();
        int width = a.cols() * WIDTH;
        int tileStep = TILE * a.colStep();
        for (int start = a.origin(), last = a.at(a.rows(), 0), out = r.origin();
                start != last;
                start += a.rowStep(), out += WIDTH) {
            IntVector largest = zero(LANES).reinterpretAsInts();
            for (int at = start; at < start + width; at += tileStep) {
                IntVector e0 = fromArray(LANES, data, at).reinterpretAsInts().and(field);
                IntVector e1 =
                        fromArray(LANES, data, at + WIDTH).reinterpretAsInts().and(field);
                IntVector e2 = fromArray(LANES, data, at + 2 * WIDTH)
                        .reinterpretAsInts()
                        .and(field);
                IntVector e3 = fromArray(LANES, data, at + 3 * WIDTH)
                        .reinterpretAsInts()
                        .and(field);
                largest = e0.max(e1).max(e2.max(e3)).max(largest);
            }
            broadcast(LANES, 1).div(largest.reinterpretAsDoubles()).intoArray(r.data(), out);
        }
    }

    private void measureColumns(int col) {
        double[] data = a.data();
        double[] scales = r.data();
        IntVector field = broadcast(LANES, Double.POSITIVE_INFINITY).reinterpretAsInts();
        IntVector m0 = zero(LANES).reinterpretAsInts();
        IntVector m1 = m0;
        IntVector m2 = m0;
        IntVector m3 = m0;
        for (int at = a.at(0, col), end = a.at(a.rows(), col), in = r.origin();
                at != end;
                at += a.rowStep(), in += WIDTH) {
            DoubleVector scale = fromArray(LANES, scales, in);
            m0 = scale.mul(fromArray(LANES, data, at))
                    .reinterpretAsInts()
                    .and(field)
                    .max(m0);
            m1 = scale.mul(fromArray(LANES, data, at + WIDTH))
                    .reinterpretAsInts()
                    .and(field)
                    .max(m1);
            m2 = scale.mul(fromArray(LANES, data, at + 2 * WIDTH))
                    .reinterpretAsInts()
                    .and(field)
                    .max(m2);
            m3 = scale.mul(fromArray(LANES, data, at + 3 * WIDTH))
                    .reinterpretAsInts()
                    .and(field)
                    .max(m3);
        }
        int out = c.at(col, 0);
        DoubleVector one = broadcast(LANES, 1);
        one.div(m0.reinterpretAsDoubles()).intoArray(scales, out);
        one.div(m1.reinterpretAsDoubles()).intoArray(scales, out + WIDTH);
        one.div(m2.reinterpretAsDoubles()).intoArray(scales, out + 2 * WIDTH);
        one.div(m3.reinterpretAsDoubles()).intoArray(scales, out + 3 * WIDTH);
    }

    private void measureDiagonal() {
        IntVector field = broadcast(LANES, Double.POSITIVE_INFINITY).reinterpretAsInts();
        for (int k = 0; k < a.rows(); k++) {
            DoubleVector root = fromArray(LANES, a.data(), a.at(k, k)).abs().sqrt();
            DoubleVector scale =
                    broadcast(LANES, 1).div(root.reinterpretAsInts().and(field).reinterpretAsDoubles());
            scale.intoArray(r.data(), r.at(k, 0));
            scale.intoArray(c.data(), c.at(k, 0));
        }
    }

    /** X = diag(left) X diag(right). The two scales meet first, so that an entry never passes out of range between them. */
    private static void scale(PackF64 left, PackF64 x, PackF64 right) {
        for (int col = 0; col < x.cols(); col += TILE) {
            scaleTile(left, x, right, col);
        }
    }

    private static void scaleTile(PackF64 left, PackF64 x, PackF64 right, int col) {
        double[] data = x.data();
        int first = right.at(col, 0);
        DoubleVector c0 = fromArray(LANES, right.data(), first);
        DoubleVector c1 = fromArray(LANES, right.data(), first + WIDTH);
        DoubleVector c2 = fromArray(LANES, right.data(), first + 2 * WIDTH);
        DoubleVector c3 = fromArray(LANES, right.data(), first + 3 * WIDTH);
        for (int at = x.at(0, col), end = x.at(x.rows(), col), in = left.origin();
                at != end;
                at += x.rowStep(), in += WIDTH) {
            DoubleVector scale = fromArray(LANES, left.data(), in);
            DoubleVector x0 = scale.mul(c0).mul(fromArray(LANES, data, at));
            DoubleVector x1 = scale.mul(c1).mul(fromArray(LANES, data, at + WIDTH));
            DoubleVector x2 = scale.mul(c2).mul(fromArray(LANES, data, at + 2 * WIDTH));
            DoubleVector x3 = scale.mul(c3).mul(fromArray(LANES, data, at + 3 * WIDTH));
            x0.intoArray(data, at);
            x1.intoArray(data, at + WIDTH);
            x2.intoArray(data, at + 2 * WIDTH);
            x3.intoArray(data, at + 3 * WIDTH);
        }
    }
}
