/** A = L L^T, a column at a time. */
final class CholeskyMaster {
    private CholeskyMaster() {}

    static void cholesky(Program program, int n, boolean lower) {
        Value[][] input = program.input(n, n);
        Value[][] l = Matrices.tabulate(n, n, (i, j) -> i < j ? Value.ZERO : lower ? input[i][j] : input[j][i]);
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < j; k++) {
                Value multiple = l[j][k].negated();
                for (int i = j; i < n; i++) {
                    l[i][j] = l[i][j].plusProduct(multiple, l[i][k]);
                }
            }
            program.requireModerate(l[j][j]);
            l[j][j] = l[j][j].sqrt();
            for (int i = j + 1; i < n; i++) {
                l[i][j] = l[i][j].over(l[j][j]);
            }
        }
        program.output(lower ? l : Matrices.transposed(l));
        program.output(Value.ZERO);
    }
}
