package dev.sheaf.kernels.cpu.internal.lanes.svd;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.CopiesF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ScalesF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.ReflectorsF64;
import dev.sheaf.kernels.ops.Svd;
import java.util.List;
import jdk.incubator.vector.DoubleVector;

/**
 * {@link Svd} on lanes. A wide matrix is factored through its transpose, and a tall one as Q R = (Q U) S V^T, so that
 * the rotations act on short columns.
 */
public final class SvdKernelF64 extends PackKernelF64 {
    private final boolean vectors;
    private final int order;
    private final int kept;
    private final PackingF64 input;

    /** The input or its transpose, whichever is not wide. */
    private final PackF64 tall;

    private final ScalesF64 scale;
    private final ReflectorsF64 qr;
    private final PackF64 square;
    private final SquareSvdF64 svd;

    /** The left vectors of {@link #tall}. */
    private final PackF64 left;

    private final PackF64 leftOfSquare;
    private final PackF64 topOfLeft;
    private final PackF64 u;
    private final PackF64 v;

    /** For each column of V, the sign that makes its leading entry positive. */
    private final PackF64 signs;

    /** Allocates the scratch space. */
    public SvdKernelF64(Svd operation, Problem problem) {
        Shape shape = problem.shape();
        boolean wide = shape.rows() < shape.cols();
        vectors = operation.vectors() != Svd.Vectors.NONE;
        order = shape.min();
        kept = Math.min(operation.top(), order);
        tall = PackF64.tiled(shape.max(), order);
        input = new PackingF64(wide ? tall.transposed() : tall);
        scale = ScalesF64.uniform(order);
        qr = new ReflectorsF64(tall);
        square = tall.rows() == order ? tall : PackF64.tiled(order, order);
        svd = new SquareSvdF64(square);
        leftOfSquare = svd.u();
        int leftCols = operation.vectors() == Svd.Vectors.FULL ? shape.max() : order;
        left = square == tall || !vectors ? leftOfSquare : PackF64.tiled(shape.max(), leftCols);
        topOfLeft = left.block(0, 0, order, order);
        u = wide ? svd.v() : left;
        v = wide ? left : svd.v();
        signs = PackF64.dense(1, v.cols());
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        input.pack(arguments.get(0), first, count);
        scale.measure(tall);
        scale.divide(tall, tall);
        if (square != tall) {
            qr.factor();
            CopiesF64.upper(tall, square);
            square.setZeroBelowDiagonal();
        }
        svd.bidiagonalise();
        svd.diagonalise(vectors);
        if (left != leftOfSquare) {
            left.setIdentity();
            CopiesF64.copy(leftOfSquare, topOfLeft);
            qr.multiply(left);
        }
        if (vectors) {
            chooseSigns();
        }
        for (int lane = 0; lane < count; lane++) {
            Status status = write(lane, result, first + lane);
            if (status == Status.OK) {
                result.setStatus(first + lane, status);
            } else {
                result.fail(first + lane, status);
            }
        }
    }

    private void chooseSigns() {
        double[] data = v.data();
        int step = v.rowStep();
        DoubleVector one = broadcast(LANES, 1);
        for (int col = 0; col < v.cols(); col++) {
            int top = v.at(0, col);
            int end = v.at(v.rows(), col);
            DoubleVector largest = zero(LANES);
            for (int at = top; at != end; at += step) {
                DoubleVector magnitude = fromArray(LANES, data, at).abs();
                largest = magnitude.blend(largest, magnitude.lt(largest));
            }
            DoubleVector threshold = largest.mul((double) Svd.SIGN_THRESHOLD);
            DoubleVector leading = one;
            for (int at = end; at != top; at -= step) {
                DoubleVector x = fromArray(LANES, data, at - step);
                leading = x.blend(leading, x.abs().lt(threshold));
            }
            one.blend(one.neg(), leading.lt(0)).intoArray(signs.data(), signs.at(0, col));
        }
    }

    private Status write(int lane, Result result, int matrix) {
        if (!Double.isFinite(scale.get(0, lane))) {
            return Status.NON_FINITE;
        }
        if (!svd.converged(lane)) {
            return Status.NO_CONVERGENCE;
        }
        double[] s = result.get(vectors ? 1 : 0).doubles();
        svd.writeValues(lane, scale.get(0, lane), s, matrix * kept, kept);
        if (vectors) {
            writeVectors(lane, result.get(0), result.get(2), matrix);
        }
        return kept == 0 || Double.isFinite(s[matrix * kept]) ? Status.OK : Status.OVERFLOW;
    }

    /** Each lane has its own order of columns, so sorting, signing and unpacking are one scalar pass. */
    private void writeVectors(int lane, Batch us, Batch vhs, int matrix) {
        int uCols = us.shape().cols();
        int vhRows = vhs.shape().rows();
        int uStart = matrix * us.stride();
        int vhStart = matrix * vhs.stride();
        for (int col = 0; col < left.cols(); col++) {
            int place = col < order ? svd.place(col, lane) : col;
            double sign = col < v.cols() ? signs.get(0, col, lane) : 1;
            if (place < vhRows) {
                writeColumn(v, col, lane, sign, vhs.doubles(), vhStart + place * v.rows(), 1);
            }
            if (place < uCols) {
                double valueSign = col < order ? Math.copySign(1, svd.values().get(col, 0, lane) + 0) : 1;
                writeColumn(u, col, lane, sign * valueSign, us.doubles(), uStart + place, uCols);
            }
        }
    }

    /** Adding zero turns -0 into 0, and so removes the one trace that other lanes leave. */
    private static void writeColumn(PackF64 a, int col, int lane, double sign, double[] target, int start, int step) {
        double[] data = a.data();
        int inStep = a.rowStep();
        int out = start;
        for (int in = a.at(0, col) + lane, end = in + a.rows() * inStep; in != end; in += inStep, out += step) {
            target[out] = Math.fma(sign, data[in], 0);
        }
    }
}
