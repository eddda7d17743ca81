package dev.sheaf.spark.internal.math;

import static dev.sheaf.spark.internal.value.Entries.IMAG;
import static dev.sheaf.spark.internal.value.Entries.REAL;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Shape;
import dev.sheaf.spark.internal.value.BatchDims;
import dev.sheaf.spark.internal.value.Entries;
import dev.sheaf.spark.internal.value.InvalidValue;
import dev.sheaf.spark.internal.value.SizeLimit;
import dev.sheaf.spark.internal.value.Stack;
import java.util.function.ToIntFunction;

/** Element-by-element arithmetic. A dimension of 1 stretches to fit the other side, as in NumPy. */
public enum Arithmetic {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE;

    /** Both sides have the same element type. */
    public Stack apply(Stack a, Stack b, SizeLimit limit) {
        Shape shape = new Shape(stretch(a, b, Shape::rows), stretch(a, b, Shape::cols));
        Stack result = limit.allocate(a.type(), BatchDims.broadcast(a, b), shape);
        if (result.entries() == 0) {
            return result;
        }
        int aStep = a.shape().cols() == 1 ? 0 : 1;
        int bStep = b.shape().cols() == 1 ? 0 : 1;
        for (int matrix = 0, at = 0; matrix < result.count(); matrix++) {
            Stack left = a.matrixAt(result.dims(), matrix);
            Stack right = b.matrixAt(result.dims(), matrix);
            for (int row = 0; row < shape.rows(); row++) {
                int i = rowStart(left, row);
                int j = rowStart(right, row);
                for (int col = 0; col < shape.cols(); col++, i += aStep, j += bStep) {
                    combine(a.batch(), i, b.batch(), j, result.batch(), at++);
                }
            }
        }
        return result;
    }

    private static int stretch(Stack a, Stack b, ToIntFunction<Shape> dimension) {
        int left = dimension.applyAsInt(a.shape());
        int right = dimension.applyAsInt(b.shape());
        if (left != right && left != 1 && right != 1) {
            throw InvalidValue.shapeMismatch(a, b, "they do not broadcast");
        }
        return left == 1 ? right : left;
    }

    private static int rowStart(Stack matrix, int row) {
        return matrix.firstEntry()
                + (matrix.shape().rows() == 1 ? 0 : row * matrix.shape().cols());
    }

    private void combine(Batch a, int i, Batch b, int j, Batch result, int at) {
        double x = Entries.get(a, i, REAL);
        double u = Entries.get(b, j, REAL);
        if (!result.type().isComplex()) {
            Entries.set(result, at, REAL, real(x, u));
            return;
        }
        double y = Entries.get(a, i, IMAG);
        double v = Entries.get(b, j, IMAG);
        if (this == ADD || this == SUBTRACT) {
            set(result, at, real(x, u), real(y, v));
        } else if (v == 0) {
            set(result, at, real(x, u), real(y, u));
        } else if (this == MULTIPLY) {
            set(result, at, x * u - y * v, x * v + y * u);
        } else if (Math.abs(u) >= Math.abs(v)) {
            // Smith's division, which never squares the divisor.
            double ratio = v / u;
            set(result, at, (x + y * ratio) / (u + v * ratio), (y - x * ratio) / (u + v * ratio));
        } else {
            double ratio = u / v;
            set(result, at, (x * ratio + y) / (u * ratio + v), (y * ratio - x) / (u * ratio + v));
        }
    }

    private double real(double a, double b) {
        return switch (this) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
        };
    }

    private static void set(Batch batch, int at, double real, double imag) {
        Entries.set(batch, at, REAL, real);
        Entries.set(batch, at, IMAG, imag);
    }
}
