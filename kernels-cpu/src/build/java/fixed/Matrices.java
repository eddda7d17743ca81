import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The small steps that masters share, on vectors and on matrices by rows. */
final class Matrices {
    private Matrices() {}

    static Value[][] tabulate(int rows, int cols, BiFunction<Integer, Integer, Value> entry) {
        return IntStream.range(0, rows)
                .mapToObj(i -> IntStream.range(0, cols)
                        .mapToObj(j -> entry.apply(i, j))
                        .toArray(Value[]::new))
                .toArray(Value[][]::new);
    }

    static Value[][] identity(int n) {
        return tabulate(n, n, (i, j) -> i.equals(j) ? Value.ONE : Value.ZERO);
    }

    static Value[][] transposed(Value[][] a) {
        return tabulate(a[0].length, a.length, (i, j) -> a[j][i]);
    }

    static Value[] diagonal(Value[][] a) {
        return tabulate(1, a.length, (row, i) -> a[i][i])[0];
    }

    static Value[] scaled(Value[] x, Value factor) {
        return Stream.of(x).map(entry -> entry.times(factor)).toArray(Value[]::new);
    }

    /** The sum of x_i y_i from one entry on. */
    static Value dot(Value[] x, Value[] y, int from) {
        Value sum = Value.ZERO;
        for (int i = from; i < x.length; i++) {
            sum = sum.plusProduct(x[i], y[i]);
        }
        return sum;
    }

    /** Unlike a maximum, it keeps a NaN. */
    static Value sumOfMagnitudes(Value[]... rows) {
        return overMagnitudes(Value::plus, rows);
    }

    static Value largestMagnitude(Value[]... rows) {
        return overMagnitudes(Value::max, rows);
    }

    private static Value overMagnitudes(BinaryOperator<Value> step, Value[]... rows) {
        return Stream.of(rows).flatMap(Stream::of).map(Value::abs).reduce(Value.ZERO, step);
    }
}
