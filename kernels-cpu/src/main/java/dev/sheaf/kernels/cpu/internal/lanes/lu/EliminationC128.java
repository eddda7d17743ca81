package dev.sheaf.kernels.cpu.internal.lanes.lu;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ProductsC128;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;

/** Complex elimination. It is left-looking like {@link EliminationF64}, two columns at a time. */
public final class EliminationC128 implements Elimination {
    private final PackC128 a;
    private final boolean pivoting;
    private final int steps;

    /** For each step, the row that became the pivot row, as a floating number so that it shares the data's masks. */
    private final double[] pivotRows;

    /** 1 / pivot may be out of range, so each step has a row of factors: a power of two, then a complex number. */
    private final PackF64 reciprocals;

    private final double[] firstZeros = new double[WIDTH];

    /** Prepares to factor what the tiled pack {@code a} will hold. */
    public EliminationC128(PackC128 a, boolean pivoting) {
        this.a = a;
        this.pivoting = pivoting;
        steps = Math.min(a.rows(), a.cols());
        pivotRows = new double[steps * WIDTH];
        for (int k = 0; k < steps; k++) {
            Arrays.fill(pivotRows, k * WIDTH, (k + 1) * WIDTH, k);
        }
        reciprocals = PackF64.dense(steps, 3);
    }

    @Override
    public void factor() {
        Arrays.fill(firstZeros, 0);
        for (int col = 0; col < a.cols(); col += 2) {
            if (col > 0) {
                updatePair(col);
            }
            for (int k = col; k < Math.min(col + 2, steps); k++) {
                if (pivoting && k + 1 < a.rows()) {
                    choosePivot(k);
                    RowSwapsF64.swap(a.re(), k, pivotRows);
                    RowSwapsF64.swap(a.im(), k, pivotRows);
                }
                invertPivot(k);
                divide(k, a, a.at(k + 1, k), a.at(a.rows(), k), a.rowStep());
                if (k == col && k + 1 < a.cols()) {
                    ProductsC128.substitute(a, a, k, k + 1, a.rows());
                }
            }
        }
    }

    @Override
    public int pivotRow(int k, int lane) {
        return (int) pivotRows[k * WIDTH + lane];
    }

    @Override
    public int info(int lane) {
        return (int) firstZeros[lane];
    }

    /** {@code A[i, pair] -= L[i, :p] U[:p, pair]} for each row i from the top, with p = min(i, col). */
    private void updatePair(int col) {
        for (int row = 0; row < a.rows(); row += 2) {
            if (row > 0) {
                ProductsC128.subtractFromBlock(a, a, a, row, col, Math.min(row, col));
            }
            // Above the diagonal, the upper row is itself the last row of U that the lower one needs.
            if (row < col && row + 1 < a.rows()) {
                for (int j = col; j < Math.min(col + 2, a.cols()); j++) {
                    ProductsC128.substitute(a, a, row, j, row + 2);
                }
            }
        }
    }

    private void choosePivot(int k) {
        double[] data = a.data();
        int imag = a.imagStep();
        DoubleVector one = broadcast(LANES, 1);
        DoubleVector row = broadcast(LANES, (double) k);
        DoubleVector best = row;
        DoubleVector largest = zero(LANES);
        for (int at = a.at(k, k), end = a.at(a.rows(), k), step = a.rowStep(); at != end; at += step) {
            DoubleVector magnitude = fromArray(LANES, data, at)
                    .abs()
                    .add(fromArray(LANES, data, at + imag).abs());
            VectorMask<Double> larger = magnitude.compare(VectorOperators.GT, largest);
            largest = largest.blend(magnitude, larger);
            best = best.blend(row, larger);
            row = row.add(one);
        }
        best.intoArray(pivotRows, k * WIDTH);
    }

    /** 1 / p = s conj(s p) / |s p|^2, where s brings p near 1. A zero pivot is noted, and counts as 1. */
    private void invertPivot(int k) {
        DoubleVector zero = zero(LANES);
        DoubleVector one = broadcast(LANES, 1);
        DoubleVector original = fromArray(LANES, a.data(), a.at(k, k));
        DoubleVector im = fromArray(LANES, a.data(), a.im().at(k, k));
        VectorMask<Double> isZero = original.abs().add(im.abs()).eq(zero);
        DoubleVector first = fromArray(LANES, firstZeros, 0);
        first.blend(zero.blend(broadcast(LANES, (double) (k + 1)), isZero), first.eq(zero))
                .intoArray(firstZeros, 0);

        DoubleVector re = original.blend(one, isZero);
        IntVector field = broadcast(LANES, Double.POSITIVE_INFINITY).reinterpretAsInts();
        IntVector power = re.reinterpretAsInts()
                .and(field)
                .max(im.reinterpretAsInts().and(field))
                .max(broadcast(LANES, Double.MIN_NORMAL).reinterpretAsInts());
        DoubleVector scale = one.div(power.reinterpretAsDoubles());
        DoubleVector scaledRe = re.mul(scale);
        DoubleVector scaledIm = im.mul(scale);
        DoubleVector square = scaledRe.fma(scaledRe, scaledIm.mul(scaledIm));
        int out = reciprocals.at(k, 0);
        scaledIm.neg().div(square).intoArray(reciprocals.data(), out + 2 * WIDTH);
        scaledRe.div(square).intoArray(reciprocals.data(), out + WIDTH);
        scale.intoArray(reciprocals.data(), out);
    }

    /** Divides a run of entries by pivot k. */
    private void divide(int k, PackC128 x, int from, int end, int step) {
        double[] data = x.data();
        int imag = x.imagStep();
        int in = reciprocals.at(k, 0);
        DoubleVector fIm = fromArray(LANES, reciprocals.data(), in + 2 * WIDTH);
        DoubleVector fRe = fromArray(LANES, reciprocals.data(), in + WIDTH);
        DoubleVector scale = fromArray(LANES, reciprocals.data(), in);
        DoubleVector minusFIm = fIm.neg();
        for (int at = from; at != end; at += step) {
            DoubleVector re = fromArray(LANES, data, at).mul(scale);
            DoubleVector im = fromArray(LANES, data, at + imag).mul(scale);
            re.fma(fRe, im.mul(minusFIm)).intoArray(data, at);
            im.fma(fRe, re.mul(fIm)).intoArray(data, at + imag);
        }
    }
}
