package dev.sheaf.spark.internal.math;

import static dev.sheaf.spark.internal.value.Entries.IMAG;
import static dev.sheaf.spark.internal.value.Entries.REAL;

import dev.sheaf.kernels.Shape;
import dev.sheaf.spark.internal.Cancellation;
import dev.sheaf.spark.internal.value.BatchDims;
import dev.sheaf.spark.internal.value.Entries;
import dev.sheaf.spark.internal.value.InvalidValue;
import dev.sheaf.spark.internal.value.SizeLimit;
import dev.sheaf.spark.internal.value.Stack;
import java.util.function.ToDoubleFunction;

/** One number for each matrix of a stack, summed in double precision. NaN propagates. */
public record Reductions(SizeLimit limit) {
    private static final Shape SCALAR = new Shape(1, 1);

    /** The sum of conj(a) b. */
    public Stack dot(Stack a, Stack b) {
        if (!a.shape().equals(b.shape())) {
            throw InvalidValue.shapeMismatch(a, b, "they need the same shape");
        }
        Stack dots = limit.allocate(a.type(), BatchDims.broadcast(a, b), SCALAR);
        boolean complex = a.type().isComplex();
        for (int matrix = 0; matrix < dots.count(); matrix++) {
            // Broadcasting can make this hours of work, for a small result.
            Cancellation.check();
            Stack left = a.matrixAt(dots.dims(), matrix);
            Stack right = b.matrixAt(dots.dims(), matrix);
            Entries.set(
                    dots.batch(),
                    matrix,
                    REAL,
                    dot(left, REAL, right, REAL) + (complex ? dot(left, IMAG, right, IMAG) : 0));
            if (complex) {
                Entries.set(dots.batch(), matrix, IMAG, dot(left, REAL, right, IMAG) - dot(left, IMAG, right, REAL));
            }
        }
        return dots;
    }

    public Stack frobeniusNorm(Stack a) {
        return each(a, matrix -> {
            // Scaling by a power of two is exact, and keeps the squares in range.
            int exponent = Math.getExponent(largestSum(matrix, matrix.entries(), 1, 1, 0));
            double scale = Math.scalb(1d, -exponent);
            double sum = 0;
            for (int i = 0, entries = matrix.entries(); i < entries; i++) {
                double scaled = magnitude(matrix, i) * scale;
                sum += scaled * scaled;
            }
            return Math.scalb(Math.sqrt(sum), exponent);
        });
    }

    /** The largest sum of magnitudes in a column. */
    public Stack oneNorm(Stack a) {
        return each(
                a,
                matrix -> largestSum(
                        matrix, a.shape().cols(), 1, a.shape().rows(), a.shape().cols()));
    }

    /** The largest sum of magnitudes in a row. */
    public Stack infinityNorm(Stack a) {
        return each(
                a,
                matrix -> largestSum(
                        matrix, a.shape().rows(), a.shape().cols(), a.shape().cols(), 1));
    }

    private Stack each(Stack a, ToDoubleFunction<Stack> norm) {
        Stack norms = limit.allocate(a.type().real(), a.dims(), SCALAR);
        for (int matrix = 0; matrix < a.count() && a.shape().size() > 0; matrix++) {
            Entries.set(norms.batch(), matrix, REAL, norm.applyAsDouble(a.matrix(matrix)));
        }
        return norms;
    }

    private static double largestSum(Stack matrix, int lines, int lineStep, int length, int step) {
        double largest = 0;
        for (int line = 0; line < lines; line++) {
            double sum = 0;
            for (int i = 0; i < length; i++) {
                sum += magnitude(matrix, line * lineStep + i * step);
            }
            largest = Math.max(largest, sum);
        }
        return largest;
    }

    private static double magnitude(Stack matrix, int entry) {
        int at = matrix.firstEntry() + entry;
        double real = Entries.get(matrix.batch(), at, REAL);
        return matrix.type().isComplex() ? Math.hypot(real, Entries.get(matrix.batch(), at, IMAG)) : Math.abs(real);
    }

    private static double dot(Stack a, int aPart, Stack b, int bPart) {
        double sum = 0;
        for (int i = 0, entries = a.entries(); i < entries; i++) {
            sum += Entries.get(a.batch(), a.firstEntry() + i, aPart)
                    * Entries.get(b.batch(), b.firstEntry() + i, bPart);
        }
        return sum;
    }
}
