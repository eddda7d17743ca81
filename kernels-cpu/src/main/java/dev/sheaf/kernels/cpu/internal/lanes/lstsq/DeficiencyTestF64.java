package dev.sheaf.kernels.cpu.internal.lanes.lstsq;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ProductsF64;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;

/**
 * The rank test of gels. With T = R D^-1, where D holds the lengths of R's columns, LINPACK's estimate of T's smallest
 * singular value is |y| / |z|: T^T y = (+-1, ..., +-1), each sign chosen to make y grow, and T z = y.
 */
final class DeficiencyTestF64 {
    private final PackF64 r;
    private final PackF64 reversedR;
    private final double threshold;
    private final PackF64 squaredLengths;
    private final PackF64 y;
    private final PackF64 reversedY;
    private final PackF64 margin = PackF64.dense(1, 1);

    DeficiencyTestF64(PackF64 r, double threshold) {
        this.r = r;
        this.threshold = threshold;
        reversedR = r.reversed();
        squaredLengths = PackF64.dense(1, r.cols());
        y = PackF64.dense(r.cols(), 1);
        reversedY = y.reversed();
    }

    void run() {
        for (int col = 0; col < r.cols(); col++) {
            ProductsF64.sumSquares(r, col + 1, col, squaredLengths);
            growEntry(col);
        }
        ProductsF64.sumSquares(y, y.rows(), 0, margin);
        ProductsF64.solveLower(reversedR, reversedY);
        subtractSquaresOfZ();
    }

    /** A zero on the diagonal makes the margin NaN, which fails too. */
    boolean passed(int lane) {
        return margin.get(0, 0, lane) > 0;
    }

    /** Row {@code col} of R^T y = D (+-1, ..., +-1). */
    private void growEntry(int col) {
        double[] data = r.data();
        int diagonal = r.at(col, col);
        DoubleVector sum = zero(LANES);
        for (int at = r.at(0, col), in = 0; at != diagonal; at += r.rowStep(), in += WIDTH) {
            sum = fromArray(LANES, data, at).fma(fromArray(LANES, y.data(), in), sum);
        }
        DoubleVector length =
                fromArray(LANES, squaredLengths.data(), col * WIDTH).sqrt();
        DoubleVector side = length.neg().blend(length, zero(LANES).compare(VectorOperators.GT, sum));
        side.sub(sum).div(fromArray(LANES, data, diagonal)).intoArray(y.data(), col * WIDTH);
    }

    /** Leaves |y|^2 - threshold^2 |z|^2, where z is D times the solution that has replaced y. */
    private void subtractSquaresOfZ() {
        DoubleVector sum = zero(LANES);
        for (int at = 0, end = y.at(y.rows(), 0); at != end; at += y.rowStep()) {
            DoubleVector x = fromArray(LANES, y.data(), at).mul(threshold);
            sum = x.mul(x).fma(fromArray(LANES, squaredLengths.data(), at), sum);
        }
        fromArray(LANES, margin.data(), 0).sub(sum).intoArray(margin.data(), 0);
    }
}
