package dev.sheaf.kernels.cpu.internal.lanes.lu;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ProductsC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ReciprocalsC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.WholeNumbers;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;

/**
 * Complex elimination in Crout's order, two steps at a time. A pair of columns of L, and then a pair of rows of U, take
 * the updates of all earlier steps in registers.
 */
public final class EliminationC128 implements Elimination {
    private final PackC128 a;
    private final PackC128 transposed;
    private final boolean pivoting;
    private final int steps;

    /** For each step, the row that became the pivot row, as a floating number so that it shares the data's masks. */
    private final double[] pivotRows;

    private final ReciprocalsC128 reciprocals;
    private final double[] firstZeros = new double[WIDTH];

    /** Prepares to factor what the tiled pack {@code a} will hold. */
    public EliminationC128(PackC128 a, boolean pivoting) {
        this.a = a;
        transposed = a.transposed();
        this.pivoting = pivoting;
        steps = Math.min(a.rows(), a.cols());
        pivotRows = new double[steps * WIDTH];
        for (int k = 0; k < steps; k++) {
            Arrays.fill(pivotRows, k * WIDTH, (k + 1) * WIDTH, k);
        }
        reciprocals = new ReciprocalsC128(a);
    }

    @Override
    public void factor() {
        for (int k = 0; k < steps; k += 2) {
            for (int row = k; k > 0 && row < a.rows(); row += 2) {
                ProductsC128.subtractFromBlock(a, a, a, row, k, k);
            }
            makeColumnOfL(k);
            if (k + 1 < a.cols()) {
                ProductsC128.subtractFromNextRow(transposed, transposed, k, k + 1, a.rows());
            }
            if (k + 1 < steps) {
                makeColumnOfL(k + 1);
            }
            makeRowsOfU(k);
        }
        findZeroPivots();
    }

    /** Overwrites the tiled pack B with P B, where P A = L U. */
    public void permute(PackC128 b) {
        for (int k = 0; k < Math.min(a.rows() - 1, steps); k++) {
            swapRows(b, k);
        }
    }

    @Override
    public int pivotRow(int k, int lane) {
        return WholeNumbers.toInt(pivotRows[k * WIDTH + lane]);
    }

    @Override
    public int info(int lane) {
        return WholeNumbers.toInt(firstZeros[lane]);
    }

    private void makeColumnOfL(int k) {
        if (k + 1 < a.rows()) {
            if (pivoting) {
                choosePivot(k);
                swapRows(a, k);
            }
            reciprocals.invert(k);
            reciprocals.divideRow(transposed, k, k + 1);
        }
    }

    /** Finishes rows k and k + 1 to the right of columns k and k + 1. */
    private void makeRowsOfU(int k) {
        for (int col = k + 2; k > 0 && col < a.cols(); col += 2) {
            ProductsC128.subtractFromBlock(a, a, a, k, col, k);
        }
        if (k + 1 < a.rows() && k + 2 < a.cols()) {
            ProductsC128.subtractFromNextRow(a, a, k, k + 2, a.cols());
        }
    }

    private void swapRows(PackC128 target, int k) {
        RowSwapsF64.swap(target.re(), k, pivotRows);
        RowSwapsF64.swap(target.im(), k, pivotRows);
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

    private void findZeroPivots() {
        double[] data = a.data();
        DoubleVector first = zero(LANES);
        for (int k = steps - 1; k >= 0; k--) {
            DoubleVector size = fromArray(LANES, data, a.at(k, k))
                    .abs()
                    .add(fromArray(LANES, data, a.im().at(k, k)).abs());
            first = first.blend(broadcast(LANES, (double) (k + 1)), size.eq(0));
        }
        first.intoArray(firstZeros, 0);
    }
}
