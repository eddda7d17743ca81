package dev.sheaf.kernels.cpu.internal.lapack.solve;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Runs;
import dev.sheaf.kernels.cpu.internal.lapack.steps.Scaling;

/** Balances a square matrix by products with its scales, as it is loaded. That takes rows and columns of moderate size. */
final class ModerateBalance {
    /** Past this order a copy would be large, and any way to balance costs little beside the factors. */
    private static final int MOST_ORDER = 1024;

    private final Matrix a;
    private final ElementType type;
    private final int order;
    private final Runs runs;

    /** For each part of a row: its column's largest magnitude, and then its scale. */
    private final Batch columns;

    private final Batch balanced;

    /** The scale of each row, for each part. */
    private final Batch rows;

    ModerateBalance(Matrix a) {
        this.a = a;
        type = a.type();
        order = a.rows() > MOST_ORDER ? 0 : a.rows();
        runs = Runs.of(type);
        columns = Batch.allocate(type, new Shape(1, order), 1);
        rows = Batch.allocate(type, new Shape(1, order), 1);
        balanced = Batch.allocate(type, new Shape(order, order), 1);
    }

    /** Loads the balanced matrix and gives its shifts, or tells that it cannot. */
    boolean load(Batch source, int matrix, int[] rowShifts, int[] colShifts) {
        int start = source.start(matrix);
        if (order == 0 || !measureRows(source.array(), start, rowShifts) || !measureColumns(colShifts)) {
            return false;
        }
        int width = columns.stride();
        for (int row = 0; row < order; row++) {
            runs.scale(
                    source.array(),
                    start + row * width,
                    rowShifts[row],
                    columns.array(),
                    balanced.array(),
                    row * width,
                    width);
        }
        a.load(balanced, 0);
        return true;
    }

    /** Stores C X R, for the scales of the last {@link #load}, and tells whether it is finite. */
    boolean storeInverse(Matrix x, Batch target, int matrix, int[] rowShifts, int[] colShifts) {
        int width = rows.stride();
        int start = matrix * target.stride();
        for (int at = 0; at < width; at++) {
            rows.set(at, Scaling.scale(1, rowShifts[at / type.parts()]));
        }
        x.store(balanced, 0);
        for (int row = 0; row < order; row++) {
            runs.scale(
                    balanced.array(),
                    row * width,
                    colShifts[row],
                    rows.array(),
                    target.array(),
                    start + row * width,
                    width);
        }
        return Double.isFinite(
                Double.longBitsToDouble(runs.largestBits(target.array(), start, start + target.stride())));
    }

    private boolean measureRows(Object array, int start, int[] shifts) {
        int width = columns.stride();
        columns.clear(0, width);
        for (int row = 0, at = start; row < order; row++, at += width) {
            double largest = Double.longBitsToDouble(runs.largestBits(array, at, at + width));
            if (!Scaling.isModerate(type, largest)) {
                return false;
            }
            shifts[row] = -Math.getExponent(largest);
            runs.raise(columns.array(), array, at, width, shifts[row]);
        }
        return true;
    }

    private boolean measureColumns(int[] shifts) {
        for (int col = 0; col < order; col++) {
            int re = col * type.parts();
            int im = re + type.parts() - 1;
            double largest = Math.max(columns.get(re), columns.get(im));
            if (!Scaling.isModerate(type, largest)) {
                return false;
            }
            shifts[col] = -Math.getExponent(largest);
            double scale = Scaling.scale(1, shifts[col]);
            columns.set(re, scale);
            columns.set(im, scale);
        }
        return true;
    }
}
