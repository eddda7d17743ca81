import java.util.stream.Stream;

/** Square systems, through the LU factors of R A C. Those diagonal powers of two bring each row and column's largest entry into [1, 2). */
final class SystemMaster {
    private final Program program;
    private final Value[] r;
    private final Value[] c;
    private final Value[][] lu;
    private final Value norm;

    private SystemMaster(Program program, int n) {
        this.program = program;
        Value[][] a = program.input(n, n);
        r = Stream.of(a).map(this::scaleOf).toArray(Value[]::new);
        Value[][] columns = Matrices.tabulate(n, n, (j, i) -> a[i][j].times(r[i]));
        c = Stream.of(columns).map(this::scaleOf).toArray(Value[]::new);
        lu = Matrices.tabulate(n, n, (i, j) -> columns[j][i].times(c[j]));
        norm = oneNorm(lu);
    }

    static void solve(Program program, int n, boolean estimates) {
        SystemMaster system = new SystemMaster(program, n);
        Value[][] b = program.input(n, 1);
        program.requireModerate(Matrices.sumOfMagnitudes(b));
        Value[][] y = Matrices.tabulate(n, 1, (i, j) -> b[i][0].times(system.r[i]));
        LuMaster.eliminate(system.lu, y, true);
        LuMaster.substitute(system.lu, y);
        program.requireModerate(Matrices.sumOfMagnitudes(y));
        program.output(Matrices.tabulate(n, 1, (i, j) -> y[i][0].times(system.c[i])));
        if (estimates) {
            // The exchanges would only reorder the columns of the inverse, which leaves its norm alone.
            Value[][] inverse = Matrices.identity(n);
            LuMaster.substitute(system.lu, inverse);
            system.outputCondition(inverse);
        }
    }

    static void inverse(Program program, int n, boolean estimates) {
        SystemMaster system = new SystemMaster(program, n);
        Value[][] y = Matrices.identity(n);
        LuMaster.eliminate(system.lu, y, true);
        LuMaster.substitute(system.lu, y);
        program.require(Matrices.sumOfMagnitudes(y).isBelow(Value.LARGE));
        program.output(Matrices.tabulate(n, n, (i, j) -> y[i][j].times(system.c[i].times(system.r[j]))));
        if (estimates) {
            system.outputCondition(y);
        }
    }

    static void det(Program program, int n) {
        SystemMaster system = new SystemMaster(program, n);
        Value[] pivots = LuMaster.eliminate(system.lu, new Value[n][0], true);
        Value det = Value.ONE;
        for (int k = 0; k < n; k++) {
            Value pivot = system.lu[k][k].over(system.r[k].times(system.c[k]));
            program.requireModerate(pivot.abs());
            det = det.times(pivots[k].isEqualTo(Value.of(k + 1)).choose(pivot, pivot.negated()));
            program.require(Value.constant("Double.MIN_NORMAL").isBelow(det.abs()));
        }
        program.require(det.abs().isBelow(Value.constant("Double.MAX_VALUE")));
        program.output(det);
        program.output(Value.ONE.withSignOf(det));
        program.outputLogarithm(det.abs());
    }

    private Value scaleOf(Value[] line) {
        Value power = Matrices.largestMagnitude(line).powerOfTwo();
        program.requireModerate(power);
        return Value.ONE.over(power);
    }

    private void outputCondition(Value[][] inverse) {
        Value rcond = Value.ONE.over(Value.ONE.max(norm.times(oneNorm(inverse))));
        program.require(Matrices.sumOfMagnitudes(inverse).isBelow(Value.LARGE));
        program.require(Value.EPS.isBelow(rcond));
        program.output(rcond);
    }

    private static Value oneNorm(Value[][] a) {
        return Stream.of(Matrices.transposed(a)).map(Matrices::sumOfMagnitudes).reduce(Value.ZERO, Value::max);
    }
}
