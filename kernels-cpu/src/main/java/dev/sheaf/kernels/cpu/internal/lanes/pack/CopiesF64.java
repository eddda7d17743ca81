package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;

/** Copies between packs of any layout. The target's shape says how much is copied. */
public final class CopiesF64 {
    private CopiesF64() {}

    /** Copies every entry. */
    public static void copy(PackF64 from, PackF64 to) {
        if (from.colStep() != WIDTH || to.colStep() != WIDTH || to.cols() < TILE) {
            scaled(from, PackF64.ONES, to);
            return;
        }
        int length = to.cols() * WIDTH;
        for (int in = from.origin(), out = to.origin(), end = to.at(to.rows(), 0);
                out != end;
                in += from.rowStep(), out += to.rowStep()) {
            System.arraycopy(from.data(), in, to.data(), out, length);
        }
    }

    /** Copies the upper triangle, and leaves the rest. */
    public static void upper(PackF64 from, PackF64 to) {
        scaledUpper(from, PackF64.ONES, to);
    }

    /** Copies every entry, times its column's entry in the row {@code factors}. */
    public static void scaled(PackF64 from, PackF64 factors, PackF64 to) {
        copyBand(from, factors, to, to.rows());
    }

    /** As {@link #scaled}, for the upper triangle alone. */
    public static void scaledUpper(PackF64 from, PackF64 factors, PackF64 to) {
        copyBand(from, factors, to, 0);
    }

    private static void copyBand(PackF64 from, PackF64 factors, PackF64 to, int subdiagonals) {
        double[] source = from.data();
        double[] target = to.data();
        int inStep = from.rowStep();
        int outStep = to.rowStep();
        for (int col = 0; col < to.cols(); col++) {
            DoubleVector factor = fromArray(LANES, factors.data(), factors.at(0, col));
            int end = to.at(Math.min(to.rows(), col + 1 + subdiagonals), col);
            for (int in = from.at(0, col), out = to.at(0, col); out != end; in += inStep, out += outStep) {
                fromArray(LANES, source, in).mul(factor).intoArray(target, out);
            }
        }
    }
}
