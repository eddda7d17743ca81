import java.util.Arrays;
import java.util.stream.Stream;

/** The SVD and the symmetric eigenproblem, by a fixed number of Jacobi sweeps. A matrix that needs more is hard. */
final class JacobiMaster {
    private JacobiMaster() {}

    /** The rotation that makes [app apq; apq aqq] diagonal, by the smaller angle. t is its tangent. */
    private record Rotation(Value t, Value c, Value s) {
        static Rotation of(Value app, Value aqq, Value apq) {
            Value d = aqq.minus(app).times(Value.constant("(double) 1 / 2"));
            Value root = Value.constant("Double.MIN_NORMAL")
                    .plusProduct(d, d)
                    .plusProduct(apq, apq)
                    .sqrt();
            Value t = apq.over(d.plus(d.isBelow(Value.ZERO).choose(root.negated(), root)));
            Value c = Value.ONE.over(Value.ONE.plusProduct(t, t).sqrt());
            return new Rotation(t, c, t.times(c));
        }

        void apply(Value[] x, Value[] y) {
            Value minusS = s.negated();
            for (int i = 0; i < x.length; i++) {
                Value first = x[i];
                x[i] = c.times(first).plusProduct(minusS, y[i]);
                y[i] = c.times(y[i]).plusProduct(s, first);
            }
        }
    }

    /** Rotates the columns of A until they are orthogonal, and so are those of U S. Row j of the work is column j of A, then of V. */
    static void svd(Program program, int n, boolean vectors) {
        Value[][] a = program.input(n, n);
        Value scale = scaleOf(program, a);
        Value[][] work = besideIdentity(Matrices.transposed(a), scale, vectors);
        program.repeat(sweeps(n, 1), work, () -> {
            for (int p = 0; p < n; p++) {
                for (int q = p + 1; q < n; q++) {
                    Value[] x = Arrays.copyOf(work[p], n);
                    Value[] y = Arrays.copyOf(work[q], n);
                    Rotation.of(Matrices.dot(x, x, 0), Matrices.dot(y, y, 0), Matrices.dot(x, y, 0))
                            .apply(work[p], work[q]);
                }
            }
        });
        Value[] squares =
                Stream.of(part(work, 0, n)).map(x -> Matrices.dot(x, x, 0)).toArray(Value[]::new);
        sort(squares, work, true);
        program.require(Value.SMALL.isBelow(squares[n - 1]));
        Value[] s = Stream.of(squares).map(Value::sqrt).toArray(Value[]::new);
        Value[][] u = part(work, 0, n);
        for (int p = 0; p < n; p++) {
            u[p] = Matrices.scaled(u[p], Value.ONE.over(s[p]));
            for (int q = 0; q < p; q++) {
                program.require(Matrices.dot(u[p], u[q], 0).abs().isBelow(Value.constant("4 * EPS")));
            }
        }
        if (!vectors) {
            program.output(Matrices.scaled(s, scale));
            return;
        }
        Value[][] v = part(work, n, n);
        for (int j = 0; j < n; j++) {
            Value sign = signOfLead(v[j]);
            u[j] = Matrices.scaled(u[j], sign);
            v[j] = Matrices.scaled(v[j], sign);
        }
        program.output(Matrices.transposed(u));
        program.output(Matrices.scaled(s, scale));
        program.output(v);
    }

    /** Rotates rows and columns alike until A is diagonal. Row j of the work is row j of A, then column j of V. */
    static void eigh(Program program, int n, boolean lower, boolean vectors) {
        Value[][] input = program.input(n, n);
        Value[][] a = Matrices.tabulate(n, n, (i, j) -> i > j == lower ? input[i][j] : input[j][i]);
        Value scale = scaleOf(program, a);
        Value[][] work = besideIdentity(a, scale, vectors);
        program.repeat(sweeps(n, 0), work, () -> {
            for (int p = 0; p < n; p++) {
                for (int q = p + 1; q < n; q++) {
                    annihilate(work, p, q);
                }
            }
        });
        Value[][] off = Matrices.tabulate(n, n, (i, j) -> i < j ? work[i][j] : Value.ZERO);
        program.require(Matrices.sumOfMagnitudes(off).isBelow(Value.EPS));
        Value[] w = Matrices.diagonal(work);
        Value[][] v = part(work, n, vectors ? n : 0);
        sort(w, v, false);
        program.output(Matrices.scaled(w, scale));
        if (vectors) {
            program.output(Matrices.transposed(
                    Stream.of(v).map(x -> Matrices.scaled(x, signOfLead(x))).toArray(Value[][]::new)));
        }
    }

    /** A negligible entry counts as zero. Further sweeps would square it down into the subnormal numbers, which are slow. */
    private static void annihilate(Value[][] work, int p, int q) {
        Value app = work[p][p];
        Value aqq = work[q][q];
        Value apq = work[p][q].abs().isBelow(Value.constant("EPS * EPS")).choose(Value.ZERO, work[p][q]);
        Rotation rotation = Rotation.of(app, aqq, apq);
        rotation.apply(work[p], work[q]);
        work[p][p] = app.plusProduct(rotation.t.negated(), apq);
        work[q][q] = aqq.plusProduct(rotation.t, apq);
        work[p][q] = Value.ZERO;
        work[q][p] = Value.ZERO;
        for (int i = 0; i < work.length; i++) {
            work[i][p] = work[p][i];
            work[i][q] = work[q][i];
        }
    }

    /** Enough for all but a few random matrices in a million. A pair's one rotation is exact, but for rounding. */
    private static String sweeps(int n, int againstRounding) {
        return switch (n) {
            case 2 -> Integer.toString(1 + againstRounding);
            case 3 -> "4";
            default -> "(Double.BYTES == 8 ? 6 : 5)";
        };
    }

    /** A power of two near the size of A, by which it is divided. */
    private static Value scaleOf(Program program, Value[][] a) {
        Value scale = Matrices.sumOfMagnitudes(a).powerOfTwo();
        program.requireModerate(scale);
        return scale;
    }

    private static Value[][] besideIdentity(Value[][] a, Value scale, boolean vectors) {
        int n = a.length;
        Value inverse = Value.ONE.over(scale);
        Value[][] identity = Matrices.identity(n);
        return Matrices.tabulate(n, vectors ? 2 * n : n, (i, j) -> j < n ? a[i][j].times(inverse) : identity[i][j - n]);
    }

    private static Value[][] part(Value[][] work, int first, int width) {
        return Matrices.tabulate(work.length, width, (i, j) -> work[i][first + j]);
    }

    /** A bubble sort, whose exchanges do not depend on the data. Each row follows its key. */
    private static void sort(Value[] keys, Value[][] rows, boolean descending) {
        for (int end = keys.length - 1; end > 0; end--) {
            for (int i = 0; i < end; i++) {
                Value first = keys[i];
                Value.Condition misplaced = descending ? first.isBelow(keys[i + 1]) : keys[i + 1].isBelow(first);
                keys[i] = misplaced.choose(keys[i + 1], first);
                keys[i + 1] = misplaced.choose(first, keys[i + 1]);
                misplaced.swap(rows[i], rows[i + 1]);
            }
        }
    }

    /** That of the first entry of nearly the largest magnitude. */
    private static Value signOfLead(Value[] x) {
        Value threshold = Matrices.largestMagnitude(x).times(Value.constant("Svd.SIGN_THRESHOLD"));
        Value lead = x[x.length - 1];
        for (int i = x.length - 2; i >= 0; i--) {
            lead = x[i].abs().isBelow(threshold).choose(lead, x[i]);
        }
        return lead.isBelow(Value.ZERO).choose(Value.of(-1), Value.ONE);
    }
}
