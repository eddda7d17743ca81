package dev.sheaf.benchmarks.internal.workload;

import dev.sheaf.benchmarks.internal.peers.MissingOutputs;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.CpuBackends;
import dev.sheaf.kernels.ops.Lstsq;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;

/**
 * Checks one matrix's outputs by LAPACK's test: error / (size * norm * eps) stays below 30. A complex entry x + iy is
 * read as the real block [x, -y; y, x], under which products stay products and the adjoint is the transpose.
 */
public final class Accuracy {
    private static final double LIMIT = 30;
    private static final int SAMPLES = 32;

    /** Large matrices get fewer samples, as a check costs many times what it checks. */
    private static final double SAMPLED_FLOPS = 1e7;

    private final String subject;
    private final List<Batch> arguments;
    private final Result result;
    private final int matrix;
    private final int parts;
    private final int m;
    private final int n;
    private final int k;
    private final DMatrixRMaj a;

    private Accuracy(String subject, List<Batch> arguments, Result result, int matrix) {
        this.subject = subject;
        this.arguments = arguments;
        this.result = result;
        this.matrix = matrix;
        this.parts = result.problem().type().parts();
        this.m = result.problem().shape().rows();
        this.n = result.problem().shape().cols();
        this.k = Math.min(m, n);
        this.a = argument(0);
    }

    /** Checks matrices from all over the batch, and throws {@link IllegalStateException} at a wrong one. */
    public static void check(String contestant, Scenario scenario, List<Batch> arguments, Result result) {
        double samples = Math.min(SAMPLES, SAMPLED_FLOPS / Flops.of(scenario.workload(), scenario.shape()));
        // An odd step visits every lane.
        int step = (int) (result.count() / Math.max(1, samples)) | 1;
        for (int matrix = result.count() - 1; matrix >= 0; matrix -= step) {
            Accuracy answer = new Accuracy(contestant + " is wrong on " + scenario, arguments, result, matrix);
            answer.require(
                    result.status(matrix) == Status.OK,
                    "its status is " + result.status(matrix).label());
            scenario.workload().check(answer);
        }
    }

    void lu() {
        DMatrixRMaj packed = output("lu");
        DMatrixRMaj l =
                tabulate(m, k, (row, col, part) -> row > col ? entry(packed, row, col, part) : one(row == col, part));
        DMatrixRMaj u = tabulate(k, n, (row, col, part) -> row <= col ? entry(packed, row, col, part) : 0);
        DMatrixRMaj permuted = tabulate(m, n, (row, col, part) -> entry(a, permutation(row), col, part));
        requireNear("P A = L U", times(l, u), permuted, norm(a));
    }

    void qr() {
        requireQr(a);
    }

    /** Applies each I - v tau v^T to R, the last first. */
    void rawQr() {
        DMatrixRMaj packed = output("reflectors");
        DMatrixRMaj tau = output("tau");
        DMatrixRMaj product = triangle(false, packed);
        for (int step = k - 1; step >= 0; step--) {
            int j = step;
            DMatrixRMaj v =
                    tabulate(m, 1, (row, col, part) -> row > j ? entry(packed, row, j, part) : one(row == j, part));
            DMatrixRMaj scaled = times(v, tabulate(1, 1, (row, col, part) -> entry(tau, j, 0, part)));
            CommonOps_DDRM.subtractEquals(product, times(scaled, times(transpose(v), product)));
        }
        requireNear("A = Q R", product, a, norm(a));
    }

    void pivotedQr() {
        requireQr(tabulate(m, n, (row, col, part) -> entry(a, row, permutation(col), part)));
    }

    void svd() {
        requireOrthonormal("U", output("u"));
        requireOrthonormal("V", transpose(output("vh")));
        requireSpectrum("s");
        requireNear("A = U S V^T", times(times(output("u"), diagonal("s")), output("vh")), a, norm(a));
    }

    void leastSquares() {
        Lstsq options = (Lstsq) result.problem().operation();
        DMatrixRMaj b = argument(1);
        DMatrixRMaj x = output("solution");
        DMatrixRMaj residual = CommonOps_DDRM.subtract(times(a, x), b, null);
        double scale = norm(a) * norm(x) + norm(b);
        requireSmall("A^T (A X - B) = 0", norm(times(transpose(a), residual)), norm(a) * scale);
        if (options.computesResiduals(result.problem().shape())) {
            requireSmall("the residual", Math.abs(Math.sqrt(real("residuals", 0)) - norm(residual)), scale);
        }
        if (options.computesSingularValues()) {
            requireSpectrum("singular_values");
            double cutoff = MissingOutputs.cutoff(result.problem()) * real("singular_values", 0);
            long above = IntStream.range(0, k)
                    .filter(i -> real("singular_values", i) > cutoff)
                    .count();
            require(real("rank", 0) == above, "its rank is " + (int) real("rank", 0));
        }
    }

    void cholesky() {
        DMatrixRMaj l = output("factor");
        requireNear("L is triangular", l, triangle(true, l), 0);
        requireNear("A = L L^T", times(l, transpose(l)), a, norm(a));
    }

    void solve() {
        requireSolves(a, argument(1));
    }

    void triangularSolve() {
        requireSolves(triangle(true, a), argument(1));
    }

    void tridiagonalSolve() {
        List<DMatrixRMaj> diagonals = List.of(a, argument(1), argument(2));
        Entry band =
                (row, col, part) -> Math.abs(col - row) > 1 ? 0 : entry(diagonals.get(col - row + 1), row, 0, part);
        requireSolves(tabulate(m, m, band), argument(3));
    }

    /** A stable method makes the residual small on one side, and which one depends on the method. */
    void inverse() {
        DMatrixRMaj x = output("inverse");
        DMatrixRMaj identity = CommonOps_DDRM.identity(a.numRows);
        double error = Math.min(distance(times(a, x), identity), distance(times(x, a), identity));
        requireSmall("A X = I", error, norm(a) * norm(x));
    }

    void singularValues() {
        requireSpectrum("s");
    }

    void eigenvalues() {
        requireSmall("|w| = |A|", Math.abs(norm(output("w")) - norm(a)), norm(a));
    }

    /** With the gain K = P H^T S^-1, where S = H P H^T + R. */
    void kalman() {
        DMatrixRMaj p = argument(1);
        DMatrixRMaj ph = times(p, transpose(a));
        DMatrixRMaj s = CommonOps_DDRM.add(times(a, ph), argument(4), null);
        DMatrixRMaj inverse = s.copy();
        CommonOps_DDRM.invert(inverse);
        DMatrixRMaj gain = times(ph, inverse);
        DMatrixRMaj innovation = CommonOps_DDRM.subtract(argument(3), times(a, argument(2)), null);
        DMatrixRMaj x = CommonOps_DDRM.add(argument(2), times(gain, innovation), null);
        double condition = norm(s) * norm(inverse);
        requireNear("x + K (z - H x)", output("x"), x, condition * (norm(argument(2)) + norm(gain) * norm(innovation)));
        requireNear(
                "P - K H P",
                output("p"),
                CommonOps_DDRM.subtract(p, times(gain, transpose(ph)), null),
                condition * norm(p));
    }

    void pinv() {
        DMatrixRMaj x = output("inverse");
        DMatrixRMaj projection = m < n ? times(a, x) : times(x, a);
        double condition = norm(a) * norm(x);
        requireNear("A X A = A", m < n ? times(projection, a) : times(a, projection), a, condition * norm(a));
        requireNear("X lies in the range of A^T", x, fromLapack("inverse"), condition * norm(x));
    }

    void eigh() {
        DMatrixRMaj v = output("v");
        requireOrthonormal("V", v);
        require(IntStream.range(1, n).allMatch(i -> real("w", i - 1) <= real("w", i)), "its eigenvalues do not ascend");
        requireNear("A V = V W", times(a, v), times(v, diagonal("w")), norm(a));
    }

    void exponential() {
        DMatrixRMaj expected = fromLapack("value");
        requireNear("the exponential", output("value"), expected, (1 + norm(a)) * norm(expected));
    }

    void polar() {
        DMatrixRMaj p = output("p");
        requireOrthonormal("U", output("u"));
        requireNear("P is symmetric", p, transpose(p), norm(a));
        requireNear("A = U P", times(output("u"), p), a, norm(a));
    }

    /** The pairs are complex whatever the matrix is. */
    void eig() {
        Batch w = result.get("w");
        Batch v = result.get("vr");
        DMatrixRMaj vectors = tabulate(n, n, 2, entries(v, matrix));
        DMatrixRMaj values = tabulate(
                n, n, 2, (row, col, part) -> row == col ? entries(w, matrix).at(row, 0, part) : 0);
        requireSmall("the vectors have unit length", Math.abs(NormOps_DDRM.fastNormF(vectors) - Math.sqrt(2d * n)), 1);
        requireNear(
                "A V = V W",
                times(tabulate(n, n, 2, entries(arguments.get(0), matrix)), vectors),
                times(vectors, values),
                norm(a));
    }

    void product() {
        requireNear("the product", output("product"), times(a, argument(1)), norm(a) * norm(argument(1)));
    }

    void ormqr() {
        requireNear("the product", output("product"), fromLapack("product"), norm(argument(2)));
    }

    void det() {
        DMatrixRMaj inverse = a.createLike();
        CommonOps_DDRM.invert(a, inverse);
        double condition = norm(a) * norm(inverse);
        DMatrixRMaj logarithm = fromLapack("logabsdet");
        requireNear("the sign", output("sign"), fromLapack("sign"), condition);
        requireNear("logabsdet", output("logabsdet"), logarithm, condition + norm(logarithm));
    }

    private void requireQr(DMatrixRMaj permuted) {
        DMatrixRMaj r = output("r");
        requireOrthonormal("Q", output("q"));
        requireNear("R is triangular", r, triangle(false, r), 0);
        requireNear("A = Q R", times(output("q"), r), permuted, norm(a));
    }

    private void requireSolves(DMatrixRMaj system, DMatrixRMaj b) {
        DMatrixRMaj x = output("x");
        requireNear("A X = B", times(system, x), b, norm(system) * norm(x));
    }

    private void requireSpectrum(String s) {
        require(
                IntStream.range(1, k).allMatch(i -> real(s, i - 1) >= real(s, i)),
                "its singular values do not descend");
        requireSmall("|s| = |A|", Math.abs(norm(output(s)) - norm(a)), norm(a));
    }

    private void requireOrthonormal(String name, DMatrixRMaj q) {
        requireNear(name + " is orthonormal", times(transpose(q), q), CommonOps_DDRM.identity(q.numCols), 1);
    }

    private void requireNear(String what, DMatrixRMaj actual, DMatrixRMaj expected, double scale) {
        requireSmall(what, distance(actual, expected), scale);
    }

    private void requireSmall(String what, double error, double scale) {
        double unit = Math.max(m, n) * result.problem().type().eps() * scale;
        require(error <= LIMIT * unit, "the error ratio of '" + what + "' is " + error / unit);
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(subject + ", matrix " + matrix + ": " + otherwise);
        }
    }

    private DMatrixRMaj argument(int index) {
        return read(arguments.get(index), matrix);
    }

    private DMatrixRMaj output(String name) {
        return read(result.get(name), matrix);
    }

    /** For outputs that no residual vouches for. The conformance suite checks the LAPACK tier itself. */
    private DMatrixRMaj fromLapack(String name) {
        Batch[] alone = new Batch[arguments.size()];
        for (int i = 0; i < alone.length; i++) {
            alone[i] = Batch.allocate(result.problem().type(), arguments.get(i).shape(), 1);
            arguments.get(i).copyTo(matrix, alone[i], 0, 1);
        }
        return read(
                CpuBackends.lapack().run(result.problem().operation(), alone).get(name), 0);
    }

    private double real(String output, int index) {
        return result.get(output).real(matrix, index, 0);
    }

    private int permutation(int index) {
        return (int) real("permutation", index);
    }

    private DMatrixRMaj diagonal(String output) {
        return tabulate(k, k, (row, col, part) -> one(row == col, part) * real(output, row));
    }

    private DMatrixRMaj triangle(boolean lower, DMatrixRMaj of) {
        Entry kept = (row, col, part) -> row == col || row > col == lower ? entry(of, row, col, part) : 0;
        return tabulate(of.numRows / parts, of.numCols / parts, kept);
    }

    private DMatrixRMaj read(Batch batch, int index) {
        return tabulate(batch.shape().rows(), batch.shape().cols(), entries(batch, index));
    }

    private static Entry entries(Batch batch, int index) {
        return (row, col, part) -> part == 0 ? batch.real(index, row, col) : batch.imag(index, row, col);
    }

    /** Part 0 of an entry is the real one. */
    private interface Entry {
        double at(int row, int col, int part);
    }

    private DMatrixRMaj tabulate(int rows, int cols, Entry entry) {
        return tabulate(rows, cols, parts, entry);
    }

    private static DMatrixRMaj tabulate(int rows, int cols, int parts, Entry entry) {
        DMatrixRMaj table = new DMatrixRMaj(rows * parts, cols * parts);
        for (int row = 0; row < table.numRows; row++) {
            for (int col = 0; col < table.numCols; col++) {
                int part = row % parts - col % parts;
                double value = entry.at(row / parts, col / parts, Math.abs(part));
                table.set(row, col, part < 0 ? -value : value);
            }
        }
        return table;
    }

    private double entry(DMatrixRMaj of, int row, int col, int part) {
        return of.get(row * parts + part, col * parts);
    }

    private double norm(DMatrixRMaj value) {
        return NormOps_DDRM.fastNormF(value) / Math.sqrt(parts);
    }

    private double distance(DMatrixRMaj first, DMatrixRMaj second) {
        return norm(CommonOps_DDRM.subtract(first, second, null));
    }

    private static double one(boolean present, int part) {
        return present && part == 0 ? 1 : 0;
    }

    private static DMatrixRMaj times(DMatrixRMaj left, DMatrixRMaj right) {
        return CommonOps_DDRM.mult(left, right, null);
    }

    private static DMatrixRMaj transpose(DMatrixRMaj value) {
        return CommonOps_DDRM.transpose(value, null);
    }
}
