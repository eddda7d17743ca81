package dev.sheaf.spark.internal.math;

import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.ops.Transpose;
import dev.sheaf.spark.internal.value.BatchDims;
import dev.sheaf.spark.internal.value.Entries;
import dev.sheaf.spark.internal.value.InvalidValue;
import dev.sheaf.spark.internal.value.Numbers;
import dev.sheaf.spark.internal.value.SizeLimit;
import dev.sheaf.spark.internal.value.Stack;
import java.util.List;

/** Cuts, turns and joins the matrices of a stack. */
public record Rearrangements(SizeLimit limit) {
    /** Rows and columns from the first index up to, and not including, the second. */
    public Stack slice(Stack a, long rowFrom, long rowTo, long colFrom, long colTo) {
        checkRange(a, "rows", rowFrom, rowTo, a.shape().rows());
        checkRange(a, "columns", colFrom, colTo, a.shape().cols());
        int cols = a.shape().cols();
        return pick(
                a,
                new Shape((int) (rowTo - rowFrom), (int) (colTo - colFrom)),
                (int) (rowFrom * cols + colFrom),
                cols,
                1);
    }

    public Stack entry(Stack a, long row, long col) {
        int first = index(a, "row", row, a.shape().rows()) * a.shape().cols()
                + index(a, "column", col, a.shape().cols());
        return pick(a, new Shape(1, 1), first, 0, 0);
    }

    /** As a column. */
    public Stack row(Stack a, long row) {
        int cols = a.shape().cols();
        return pick(a, new Shape(cols, 1), index(a, "row", row, a.shape().rows()) * cols, 1, 0);
    }

    public Stack column(Stack a, long col) {
        int cols = a.shape().cols();
        return pick(a, new Shape(a.shape().rows(), 1), index(a, "column", col, cols), cols, 0);
    }

    /** As a column. */
    public Stack diagonal(Stack a) {
        return pick(a, new Shape(a.shape().min(), 1), 0, a.shape().cols() + 1, 0);
    }

    public Stack transpose(Stack a, boolean conjugate) {
        Stack turned = pick(a, Transpose.T.apply(a.shape()), 0, 1, a.shape().cols());
        for (int i = 0; conjugate && a.type().isComplex() && i < turned.entries(); i++) {
            Entries.set(turned.batch(), i, Entries.IMAG, -Entries.get(turned.batch(), i, Entries.IMAG));
        }
        return turned;
    }

    /** The square matrix with a row or column on its diagonal. */
    public Stack diag(Stack v) {
        int n = vectorLength("v", v);
        Stack square = limit.allocate(v.type(), v.dims(), new Shape(n, n));
        for (int i = 0; i < v.entries(); i++) {
            Entries.copy(v.batch(), v.firstEntry() + i, square.batch(), i * n + i % n, 1);
        }
        return square;
    }

    /** {@code b} below {@code a}, or beside it. */
    public Stack concat(Stack a, Stack b, boolean beside) {
        Shape left = a.shape();
        Shape right = b.shape();
        if (beside ? left.rows() != right.rows() : left.cols() != right.cols()) {
            throw InvalidValue.shapeMismatch(a, b, "they need the same number of " + (beside ? "rows" : "columns"));
        }
        Shape shape = beside
                ? new Shape(left.rows(), Numbers.toSize((long) left.cols() + right.cols(), "cols"))
                : new Shape(Numbers.toSize((long) left.rows() + right.rows(), "rows"), left.cols());
        Stack joined = limit.allocate(a.type(), BatchDims.broadcast(a, b), shape);
        int runs = beside ? shape.rows() : 1;
        for (int matrix = 0, at = 0; at < joined.entries(); matrix++) {
            List<Stack> parts = List.of(a.matrixAt(joined.dims(), matrix), b.matrixAt(joined.dims(), matrix));
            for (int run = 0; run < runs; run++) {
                for (Stack part : parts) {
                    int length = part.entries() / runs;
                    Entries.copy(part.batch(), part.firstEntry() + run * length, joined.batch(), at, length);
                    at += length;
                }
            }
        }
        return joined;
    }

    /** The length of a matrix that must be one row or one column. */
    public static int vectorLength(String name, Stack v) {
        if (v.shape().min() > 1) {
            throw InvalidValue.shapeMismatch(name + " is " + v.shape() + ", but it must be one row or one column");
        }
        return (int) v.shape().size();
    }

    /** Entry (i, j) of each new matrix is entry number {@code first + i rowStep + j colStep} of the old. */
    private Stack pick(Stack a, Shape shape, int first, int rowStep, int colStep) {
        Stack picked = limit.allocate(a.type(), a.dims(), shape);
        for (int matrix = 0, at = 0, entries = picked.entries(); at < entries; matrix++) {
            int origin = a.matrix(matrix).firstEntry() + first;
            for (int row = 0; row < shape.rows(); row++) {
                for (int col = 0; col < shape.cols(); col++, at++) {
                    for (int part = 0; part < a.type().parts(); part++) {
                        Entries.set(
                                picked.batch(),
                                at,
                                part,
                                Entries.get(a.batch(), origin + row * rowStep + col * colStep, part));
                    }
                }
            }
        }
        return picked;
    }

    private static int index(Stack a, String what, long index, int size) {
        if (index < 0 || index >= size) {
            throw InvalidValue.outOfRange(a + " has no " + what + " " + index);
        }
        return (int) index;
    }

    private static void checkRange(Stack a, String what, long from, long to, int size) {
        if (from < 0 || from > to || to > size) {
            throw InvalidValue.outOfRange(a + " has no " + what + " from " + from + " up to " + to);
        }
    }
}
