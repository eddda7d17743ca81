package dev.sheaf.kernels.cpu.internal.lanes.cholesky;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.TILE;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.sheaf.kernels.cpu.internal.lanes.pack.FiniteCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.RangeCheckF64;
import java.util.stream.IntStream;
import jdk.incubator.vector.DoubleVector;

/**
 * A = U^T U, from the upper triangle of A, a row at a time:
 *
 * <pre>s = A[j, j:] - U[:j, j]^T U[:j, j:],  U[j, j:] = s / sqrt(s[0])</pre>
 *
 * <p>Tiles start on the diagonal, so U keeps the zeros below it.
 */
public final class CholeskyFactorF64 implements CholeskyFactor {
    private final PackF64 a;
    private final PackF64 u;
    private final RangeCheckF64 roots;
    private final FiniteCheckF64 finite;
    private final double[] root = new double[WIDTH];

    /** Prepares to factor what the tiled pack {@code a} will hold. */
    public CholeskyFactorF64(PackF64 a) {
        this.a = a;
        u = PackF64.tiled(a.rows(), a.cols());
        roots = RangeCheckF64.moderate(u.diagonal());
        finite = new FiniteCheckF64(IntStream.range(0, a.cols())
                .mapToObj(col -> a.block(0, col, col + 1, 1))
                .toArray(PackF64[]::new));
    }

    /** The factor. */
    public PackF64 u() {
        return u;
    }

    /** It leaves A alone. Any NaN or infinity reaches U's diagonal. */
    @Override
    public void factor(int count) {
        for (int row = 0; row < a.rows(); row++) {
            findRow(row);
        }
        roots.scan();
        for (int lane = 0; lane < count; lane++) {
            if (!roots.passed(lane)) {
                finite.scan();
                return;
            }
        }
    }

    @Override
    public boolean isHard(int lane) {
        int step = info(lane) - 1;
        return step >= 0 && (u.get(step, step, lane) > 0 || !finite.passed(lane));
    }

    @Override
    public int info(int lane) {
        return roots.firstOutlier(lane);
    }

    /** The first tile finds the root, and each leaves its registers divided by it. */
    private void findRow(int row) {
        double[] source = a.data();
        double[] data = u.data();
        int step = u.rowStep();
        int height = row * step;
        int diagonal = u.at(row, row);
        int in = a.at(row, row);
        for (int out = diagonal, end = u.at(row, u.cols()), tileStep = TILE * u.colStep();
                out < end;
                in += tileStep, out += tileStep) {
            DoubleVector s0 = fromArray(LANES, source, in);
            DoubleVector s1 = fromArray(LANES, source, in + WIDTH);
            DoubleVector s2 = fromArray(LANES, source, in + 2 * WIDTH);
            DoubleVector s3 = fromArray(LANES, source, in + 3 * WIDTH);
            for (int at = out - height, back = diagonal - out; at != out; at += step) {
                DoubleVector factor = fromArray(LANES, data, at + back).neg();
                s0 = factor.fma(fromArray(LANES, data, at), s0);
                s1 = factor.fma(fromArray(LANES, data, at + WIDTH), s1);
                s2 = factor.fma(fromArray(LANES, data, at + 2 * WIDTH), s2);
                s3 = factor.fma(fromArray(LANES, data, at + 3 * WIDTH), s3);
            }
            if (out == diagonal) {
                s0.sqrt().intoArray(root, 0);
            }
            DoubleVector reciprocal = broadcast(LANES, 1).div(fromArray(LANES, root, 0));
            s3.mul(reciprocal).intoArray(data, out + 3 * WIDTH);
            s0.mul(reciprocal).intoArray(data, out);
            s1.mul(reciprocal).intoArray(data, out + WIDTH);
            s2.mul(reciprocal).intoArray(data, out + 2 * WIDTH);
        }
        fromArray(LANES, root, 0).intoArray(data, diagonal);
    }
}
