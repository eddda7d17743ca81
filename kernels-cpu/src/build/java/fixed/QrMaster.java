/** Householder QR with LAPACK's signs. It works on columns, so each {@code a[j]} is one. */
final class QrMaster {
    /** The modes of {@code Qr}. A square matrix's complete factors are its reduced ones. */
    enum Mode {
        REDUCED,
        R,
        RAW
    }

    private QrMaster() {}

    static void qr(Program program, int n, Mode mode) {
        Value[][] a = Matrices.transposed(program.input(n, n));
        Value[] tau = new Value[n];
        tau[n - 1] = Value.ZERO;
        for (int k = 0; k < n - 1; k++) {
            tau[k] = makeReflector(program, a[k], k);
            reflect(a[k], tau[k], k, a, k + 1);
        }
        program.requireModerate(Matrices.sumOfMagnitudes(a[n - 1]));
        if (mode == Mode.RAW) {
            program.output(Matrices.transposed(a));
            program.output(tau);
            return;
        }
        if (mode == Mode.REDUCED) {
            Value[][] q = Matrices.identity(n);
            for (int k = n - 2; k >= 0; k--) {
                reflect(a[k], tau[k], k, q, k);
            }
            program.output(Matrices.transposed(q));
        }
        program.output(Matrices.tabulate(n, n, (i, j) -> i <= j ? a[j][i] : Value.ZERO));
    }

    /** Turns (alpha, x) into beta over the tail of v, and returns tau, as larfg. An x of zeros is left to the general kernel. */
    private static Value makeReflector(Program program, Value[] column, int k) {
        Value alpha = column[k];
        Value squares = Matrices.dot(column, column, k + 1);
        Value norm = squares.plusProduct(alpha, alpha).sqrt();
        program.require(Value.constant("Double.MIN_NORMAL / EPS").isBelow(squares));
        program.requireModerate(norm);
        Value minusBeta = norm.withSignOf(alpha);
        Value gap = alpha.plus(minusBeta);
        Value inverse = Value.ONE.over(gap);
        column[k] = minusBeta.negated();
        for (int i = k + 1; i < column.length; i++) {
            column[i] = column[i].times(inverse);
        }
        return gap.over(minusBeta);
    }

    /** x -= tau (v x) v for the columns from {@code first} on, where v is 1 at k and zero above. */
    private static void reflect(Value[] v, Value tau, int k, Value[][] columns, int first) {
        Value minusTau = tau.negated();
        for (int j = first; j < columns.length; j++) {
            Value[] x = columns[j];
            Value w = minusTau.times(x[k].plus(Matrices.dot(v, x, k + 1)));
            x[k] = x[k].plus(w);
            for (int i = k + 1; i < x.length; i++) {
                x[i] = x[i].plusProduct(w, v[i]);
            }
        }
    }
}
