/** Gaussian elimination. */
final class LuMaster {
    private LuMaster() {}

    /** A zero pivot, NaN or infinity always shows on U's diagonal. */
    static void lu(Program program, int n, boolean pivoting) {
        Value[][] a = program.input(n, n);
        Value[][] permutation = Matrices.tabulate(n, 1, (i, j) -> Value.of(i));
        Value[] pivots = eliminate(a, permutation, pivoting);
        program.require(Matrices.sumOfMagnitudes(Matrices.diagonal(a)).isBelow(Value.LARGE));
        program.require(Value.ZERO.isBelow(a[n - 1][n - 1].abs()));
        program.output(a);
        program.output(pivots);
        program.output(permutation);
        program.output(Value.ZERO);
    }

    /** Overwrites A with L and U, and B with P B. Returns the pivot rows, counted from 1. */
    static Value[] eliminate(Value[][] a, Value[][] b, boolean pivoting) {
        int n = a.length;
        Value[] pivots = new Value[n];
        for (int k = 0; k < n; k++) {
            pivots[k] = pivoting ? rowOfLargest(a, k) : Value.of(k + 1);
            for (int i = k + 1; pivoting && i < n; i++) {
                Value.Condition chosen = pivots[k].isEqualTo(Value.of(i + 1));
                chosen.swap(a[k], a[i]);
                chosen.swap(b[k], b[i]);
            }
            for (int i = k + 1; i < n; i++) {
                a[i][k] = a[i][k].over(a[k][k]);
                Value multiple = a[i][k].negated();
                for (int j = k + 1; j < n; j++) {
                    a[i][j] = a[i][j].plusProduct(multiple, a[k][j]);
                }
            }
        }
        return pivots;
    }

    /** Overwrites X with U^-1 L^-1 X. */
    static void substitute(Value[][] lu, Value[][] x) {
        int n = lu.length;
        for (int i = 0; i < n; i++) {
            subtractKnown(lu[i], 0, i, x, i);
        }
        for (int i = n - 1; i >= 0; i--) {
            subtractKnown(lu[i], i + 1, n, x, i);
            x[i] = Matrices.scaled(x[i], Value.ONE.over(lu[i][i]));
        }
    }

    private static void subtractKnown(Value[] coefficients, int from, int to, Value[][] x, int i) {
        for (int k = from; k < to; k++) {
            Value multiple = coefficients[k].negated();
            for (int j = 0; j < x[i].length; j++) {
                x[i][j] = x[i][j].plusProduct(multiple, x[k][j]);
            }
        }
    }

    private static Value rowOfLargest(Value[][] a, int k) {
        Value row = Value.of(k + 1);
        Value largest = a[k][k].abs();
        for (int i = k + 1; i < a.length; i++) {
            Value size = a[i][k].abs();
            row = largest.isBelow(size).choose(Value.of(i + 1), row);
            largest = largest.max(size);
        }
        return row;
    }
}
