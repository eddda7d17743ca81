package dev.sheaf.benchmarks.internal;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.ops.Lstsq;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;

/** Checks one matrix's outputs by LAPACK's test: error / (size * norm * eps) stays below 30. */
final class Accuracy {
    private static final double LIMIT = 30;
    private static final int SAMPLES = 32;

    private final String subject;
    private final List<Batch> arguments;
    private final Result result;
    private final int matrix;
    private final DMatrixRMaj a;
    private final int k;

    private Accuracy(String subject, List<Batch> arguments, Result result, int matrix) {
        this.subject = subject;
        this.arguments = arguments;
        this.result = result;
        this.matrix = matrix;
        this.a = read(arguments.get(0));
        this.k = Math.min(a.numRows, a.numCols);
    }

    /** Checks matrices from all over the batch, and throws {@link IllegalStateException} at a wrong one. */
    static void check(String contestant, Heat heat, List<Batch> arguments, Result result) {
        // An odd step visits every lane.
        for (int matrix = result.count() - 1; matrix >= 0; matrix -= result.count() / SAMPLES | 1) {
            Accuracy answer = new Accuracy(contestant + " is wrong on " + heat, arguments, result, matrix);
            answer.require(
                    result.status(matrix) == Status.OK,
                    "its status is " + result.status(matrix).label());
            heat.workload().check(answer);
        }
    }

    void lu() {
        DMatrixRMaj packed = output("lu");
        DMatrixRMaj order = output("permutation");
        DMatrixRMaj l = tabulate(a.numRows, k, (row, col) -> row > col ? packed.get(row, col) : row == col ? 1 : 0);
        DMatrixRMaj u = tabulate(k, a.numCols, (row, col) -> row <= col ? packed.get(row, col) : 0);
        DMatrixRMaj permuted = tabulate(a.numRows, a.numCols, (row, col) -> a.get((int) order.get(row), col));
        requireNear("P A = L U", times(l, u), permuted, norm(a));
    }

    void qr() {
        DMatrixRMaj r = output("r");
        requireOrthonormal("Q", output("q"));
        requireNear("R is triangular", r, tabulate(k, a.numCols, (row, col) -> row <= col ? r.get(row, col) : 0), 0);
        requireNear("A = Q R", times(output("q"), r), a, norm(a));
    }

    void svd() {
        DMatrixRMaj s = output("s");
        requireOrthonormal("U", output("u"));
        requireOrthonormal("V", transpose(output("vh")));
        requireSpectrum(s);
        requireNear("A = U S V^T", times(times(output("u"), CommonOps_DDRM.diag(s.data)), output("vh")), a, norm(a));
    }

    void leastSquares() {
        Lstsq options = (Lstsq) result.problem().operation();
        DMatrixRMaj b = read(arguments.get(1));
        DMatrixRMaj x = output("solution");
        DMatrixRMaj residual = CommonOps_DDRM.subtract(times(a, x), b, null);
        double scale = norm(a) * norm(x) + norm(b);
        requireSmall("A^T (A X - B) = 0", norm(times(transpose(a), residual)), norm(a) * scale);
        if (options.computesResiduals(result.problem().shape())) {
            requireSmall("the residual", Math.abs(Math.sqrt(output("residuals").get(0)) - norm(residual)), scale);
        }
        if (options.computesSingularValues()) {
            DMatrixRMaj s = output("singular_values");
            requireSpectrum(s);
            double cutoff =
                    options.cutoff(result.problem().type(), result.problem().shape()) * s.get(0);
            int rank = (int) output("rank").get(0);
            require(
                    rank
                            == Arrays.stream(s.data)
                                    .filter(value -> value > cutoff)
                                    .count(),
                    "its rank is " + rank);
        }
    }

    private void requireSpectrum(DMatrixRMaj s) {
        require(IntStream.range(1, k).allMatch(i -> s.get(i - 1) >= s.get(i)), "its singular values do not descend");
        requireSmall("|s| = |A|", Math.abs(norm(s) - norm(a)), norm(a));
    }

    private void requireOrthonormal(String name, DMatrixRMaj q) {
        requireNear(name + " is orthonormal", times(transpose(q), q), CommonOps_DDRM.identity(k), 1);
    }

    private void requireNear(String what, DMatrixRMaj actual, DMatrixRMaj expected, double scale) {
        requireSmall(what, norm(CommonOps_DDRM.subtract(actual, expected, null)), scale);
    }

    private void requireSmall(String what, double error, double scale) {
        double unit = result.problem().shape().max() * result.problem().type().eps() * scale;
        require(error <= LIMIT * unit, "the error ratio of '" + what + "' is " + error / unit);
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(subject + ", matrix " + matrix + ": " + otherwise);
        }
    }

    private DMatrixRMaj output(String name) {
        return read(result.get(name));
    }

    private DMatrixRMaj read(Batch batch) {
        return tabulate(batch.shape().rows(), batch.shape().cols(), (row, col) -> batch.real(matrix, row, col));
    }

    private interface Entry {
        double at(int row, int col);
    }

    private static DMatrixRMaj tabulate(int rows, int cols, Entry entry) {
        DMatrixRMaj table = new DMatrixRMaj(rows, cols);
        Arrays.setAll(table.data, i -> entry.at(i / cols, i % cols));
        return table;
    }

    private static DMatrixRMaj times(DMatrixRMaj left, DMatrixRMaj right) {
        return CommonOps_DDRM.mult(left, right, null);
    }

    private static DMatrixRMaj transpose(DMatrixRMaj value) {
        return CommonOps_DDRM.transpose(value, null);
    }

    private static double norm(DMatrixRMaj value) {
        return NormOps_DDRM.fastNormF(value);
    }
}
