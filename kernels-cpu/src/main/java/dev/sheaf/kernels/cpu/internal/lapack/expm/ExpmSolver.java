package dev.sheaf.kernels.cpu.internal.lapack.expm;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Complex;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Indices;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Region;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Lapack;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.cpu.internal.lapack.steps.MatrixSolver;
import dev.sheaf.kernels.cpu.internal.lapack.steps.Scaling;
import dev.sheaf.kernels.ops.Transpose;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The exponential by scaling and squaring, after Al-Mohy and Higham (2009): exp(A) = r(A / 2^s)^(2^s) for a {@link Pade} approximant
 * r. Each needless halving loses a bit, so s comes from the norms of powers of A, which can be far below that of A.
 */
public final class ExpmSolver implements MatrixSolver {
    private final Matrix a;
    /** A^2, A^4, A^6 and A^8. */
    private final List<Matrix> evenPowers;
    /** U / A, and later the square of X. */
    private final Matrix spare;
    /** U, and then the approximant and its squares. */
    private final Matrix x;

    private final Matrix v;
    private final List<Routine> findPowers;
    private final List<Routine> findQuotient;
    private final Routine findU;
    private final Routine square;
    private final Balancing balancing;
    private final TriangularExponential band;

    public ExpmSolver(Problem problem, Arena arena, Lapack lapack) {
        Supplier<Matrix> matrix = () -> arena.matrix(problem.shape());
        a = matrix.get();
        evenPowers = Stream.generate(matrix).limit(Pade.DEGREE / 2).toList();
        spare = matrix.get();
        x = matrix.get();
        v = matrix.get();
        findPowers = IntStream.range(0, evenPowers.size())
                .mapToObj(i -> i == 0
                        ? product(lapack, a, a, evenPowers.get(0))
                        : product(lapack, evenPowers.get(i / 2), evenPowers.get((i - 1) / 2), evenPowers.get(i)))
                .toList();
        findU = product(lapack, a, spare, x);
        square = product(lapack, x, x, spare);
        Indices pivots = arena.indices(a.rows());
        findQuotient =
                List.of(lapack.systems().getrf(v, pivots), lapack.systems().getrs(v, pivots, x));
        balancing = new Balancing(a.rows());
        band = new TriangularExponential(a.rows());
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        if (!Double.isFinite(a.load(arguments.get(0), matrix))) {
            return Status.NON_FINITE;
        }
        // Pivoting would spoil a lower triangle, and leaves an upper one alone.
        boolean transposed = !TriangularExponential.isUpper(a);
        if (transposed) {
            a.loadTransposed(arguments.get(0), matrix, Region.ALL);
        }
        balancing.apply(a);
        band.remember(a);
        int halvings = scale();
        approximate();
        for (band.correct(x, halvings); halvings > 0 && x.isFinite(); band.correct(x, --halvings)) {
            square.run();
            for (int at = 0; at < length(); at++) {
                x.setPart(at, spare.part(at));
            }
        }
        balancing.undo(x);
        return (transposed ? x.storeTransposed(result.get(0), matrix) : x.store(result.get(0), matrix))
                ? Status.OK
                : Status.OVERFLOW;
    }

    /** Halves A, leaves its even powers, and returns how often. */
    private int scale() {
        findPowers.forEach(Routine::run);
        double size = Math.max(Math.pow(norm(evenPowers.get(2)), 1d / 6), Math.pow(norm(evenPowers.get(3)), 1d / 8));
        int halvings = Double.isFinite(size)
                ? Pade.halvings(size)
                : Scaling.exponent(a.largest()) + 1 + Pade.halvings(2d * a.rows());
        a.scale(-halvings);
        int more = norm(a) <= Pade.REACH ? 0 : halvingsAgainstRounding();
        a.scale(-more);
        halvings += more;
        if (Double.isFinite(size)) {
            for (int i = 0; i < evenPowers.size(); i++) {
                evenPowers.get(i).scale(-2 * (i + 1) * halvings);
            }
        } else {
            findPowers.forEach(Routine::run);
        }
        return halvings;
    }

    /**
     * Powers that are small only by cancellation are also inexact. So the first term of the error must be negligible for the matrix of
     * A's magnitudes too. The norm of a power of that is found from a row of ones, and kept as a logarithm.
     */
    private int halvingsAgainstRounding() {
        int n = a.rows();
        double largest = a.largest();
        double[][] sizes = new double[n][n];
        for (int j = 0; j < n; j++) {
            for (int i = 0; i < n; i++) {
                sizes[i][j] = a.largestPart(i, j) / largest;
            }
        }
        double[] row = new double[n];
        Arrays.fill(row, 1);
        double logError = Math.log(Pade.FIRST_ERROR_TERM / a.type().eps()) - Math.log(largest);
        for (int power = 0; power <= 2 * Pade.DEGREE; power++) {
            double[] next = new double[n];
            for (int i = 0; i < n; i++) {
                double weight = row[i];
                for (int j = 0; j < n; j++) {
                    next[j] += weight * sizes[i][j];
                }
            }
            double growth = Arrays.stream(next).max().orElseThrow();
            if (growth == 0) {
                return 0;
            }
            Arrays.setAll(row, j -> next[j] / growth);
            logError += Math.log(growth) + Math.log(largest);
        }
        return (int) Math.max(0, Math.ceil(logError / Math.log(2) / (2 * Pade.DEGREE)));
    }

    /** X = I + 2 (V - U)^-1 U, which keeps the digits of a small A. */
    private void approximate() {
        combinePowers(1, spare);
        combinePowers(0, v);
        findU.run();
        for (int at = 0; at < length(); at++) {
            v.setPart(at, v.part(at) - x.part(at));
        }
        findQuotient.forEach(Routine::run);
        x.scale(1);
        addToDiagonal(x, 1);
    }

    /** The sum of the even powers, with every other coefficient from the {@code first} on. */
    private void combinePowers(int first, Matrix sum) {
        sum.clear();
        for (int i = evenPowers.size(); i > 0; i--) {
            Matrix power = evenPowers.get(i - 1);
            double factor = Pade.coefficient(first + 2 * i);
            for (int at = 0; at < length(); at++) {
                sum.setPart(at, sum.part(at) + factor * power.part(at));
            }
        }
        addToDiagonal(sum, Pade.coefficient(first));
    }

    /** The number of parts in each matrix. */
    private int length() {
        return a.rows() * a.cols() * a.type().parts();
    }

    private static void addToDiagonal(Matrix matrix, double term) {
        for (int i = 0; i < matrix.rows(); i++) {
            matrix.set(i, i, matrix.get(i, i).plus(Complex.real(term)));
        }
    }

    /** The 1-norm, or for a complex matrix a little more. */
    private static double norm(Matrix matrix) {
        int height = matrix.rows() * matrix.type().parts();
        double largest = 0;
        for (int col = 0; col < matrix.cols(); col++) {
            double sum = 0;
            for (int at = col * height; at < (col + 1) * height; at++) {
                sum += Math.abs(matrix.part(at));
            }
            largest = Math.max(largest, sum);
        }
        return largest;
    }

    private static Routine product(Lapack lapack, Matrix left, Matrix right, Matrix product) {
        return lapack.blas().gemm(Complex.ONE, Transpose.NONE, left, Transpose.NONE, right, Complex.ZERO, product);
    }
}
