package dev.sheaf.kernels.cpu.internal.lanes.cholesky;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.pack.FiniteCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ProductsC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.RangeCheckF64;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.incubator.vector.DoubleVector;

/**
 * A = U^H U in place, from the upper triangle of A, two rows at a time:
 *
 * <pre>s = A[j, j:] - U[:j, j]^H U[:j, j:],  U[j, j:] = s / sqrt(Re s[0])</pre>
 *
 * <p>U^H takes the place of the lower triangle, so that neither this nor a later solve has anything to conjugate.
 */
public final class CholeskyFactorC128 implements CholeskyFactor {
    private final PackC128 a;
    private final RangeCheckF64 roots;
    private final FiniteCheckF64 finite;

    /** Prepares to factor what {@code a} will hold. */
    public CholeskyFactorC128(PackC128 a) {
        this.a = a;
        roots = RangeCheckF64.moderate(a.re().diagonal());
        finite = new FiniteCheckF64(IntStream.range(0, a.cols())
                .mapToObj(col -> a.block(0, col, col + 1, 1))
                .flatMap(column -> Stream.of(column.re(), column.im()))
                .toArray(PackF64[]::new));
    }

    @Override
    public void factor(int count) {
        finite.scan();
        for (int row = 0; row < a.rows(); row += 2) {
            for (int col = row; row > 0 && col < a.cols(); col += 2) {
                ProductsC128.subtractFromBlock(a, a, a, row, col, row);
            }
            divideByRoot(row);
            if (row + 1 < a.rows()) {
                ProductsC128.subtractFromNextRow(a, a, row, row + 1, a.cols());
                divideByRoot(row + 1);
            }
        }
        roots.scan();
    }

    @Override
    public boolean isHard(int lane) {
        int step = info(lane) - 1;
        return !finite.passed(lane) || (step >= 0 && a.re().get(step, step, lane) > 0);
    }

    @Override
    public int info(int lane) {
        return roots.firstOutlier(lane);
    }

    private void divideByRoot(int row) {
        double[] data = a.data();
        int imag = a.imagStep();
        int diagonal = a.at(row, row);
        DoubleVector root = fromArray(LANES, data, diagonal).sqrt();
        DoubleVector reciprocal = broadcast(LANES, 1).div(root);
        root.intoArray(data, diagonal);
        zero(LANES).intoArray(data, diagonal + imag);
        for (int at = a.at(row, row + 1), mirror = a.at(row + 1, row), end = a.at(row, a.cols());
                at != end;
                at += a.colStep(), mirror += a.rowStep()) {
            DoubleVector re = fromArray(LANES, data, at).mul(reciprocal);
            DoubleVector im = fromArray(LANES, data, at + imag).mul(reciprocal);
            re.intoArray(data, at);
            im.intoArray(data, at + imag);
            re.intoArray(data, mirror);
            im.neg().intoArray(data, mirror + imag);
        }
    }
}
