package dev.sheaf.benchmarks.internal;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.ops.Lstsq;
import java.util.List;
import java.util.function.Function;

/** The few lines that a user of a peer would write to get the outputs which it lacks. */
final class Finishing {
    private Finishing() {}

    /** Writes LU's 1-based pivots and its permutation, from row swaps that count from {@code base}. */
    static void storeSwaps(int[] swaps, int base, Batch pivots, Batch permutation, int matrix) {
        int[] order = permutation.ints();
        int start = matrix * permutation.stride();
        for (int row = 0; row < permutation.stride(); row++) {
            order[start + row] = row;
        }
        for (int step = 0; step < pivots.stride(); step++) {
            int other = swaps[step] - base;
            pivots.ints()[matrix * pivots.stride() + step] = other + 1;
            int moved = order[start + other];
            order[start + other] = order[start + step];
            order[start + step] = moved;
        }
    }

    /** Writes |A x - b|^2 for every matrix, if the problem has residuals. */
    static void storeResiduals(List<Batch> arguments, Result result) {
        Batch residuals = result.get("residuals");
        Object a = arguments.get(0).array();
        Object b = arguments.get(1).array();
        Object x = result.get("solution").array();
        int m = result.problem().shape().rows();
        int n = result.problem().shape().cols();
        for (int matrix = 0; matrix < arguments.get(0).count() * residuals.stride(); matrix++) {
            double sum = 0;
            for (int row = matrix * m; row < (matrix + 1) * m; row++) {
                double error = dot(a, row * n, 1, x, matrix * n, n) - Values.get(b, row);
                sum += error * error;
            }
            Values.set(residuals.array(), matrix, sum);
        }
    }

    /** Least squares from a peer's thin SVD: x = V S^+ U^T b. */
    static Kernel solveBySvd(Problem problem, Function<Problem, Kernel> svd) {
        Problem factoring = new Problem(Workload.SVD.operation(), problem.type(), List.of(problem.shape()));
        Kernel factor = svd.apply(factoring);
        Result factors = new Result(factoring, 1);
        List<Batch> one = List.of(Batch.allocate(problem.type(), problem.shape(), 1));
        Object u = factors.get("u").array();
        Object s = factors.get("s").array();
        Object vh = factors.get("vh").array();
        int m = problem.shape().rows();
        int n = problem.shape().cols();
        int k = problem.shape().min();
        double cutoff = cutoff(problem);
        Object coordinates = Values.allocate(problem.type(), k);
        return (arguments, result) -> {
            Object b = arguments.get(1).array();
            Object x = result.get("solution").array();
            Batch values = result.get("singular_values");
            int[] ranks = result.get("rank").ints();
            for (int matrix = 0; matrix < arguments.get(0).count(); matrix++) {
                arguments.get(0).copyTo(matrix, one.get(0), 0, 1);
                factor.run(one, factors);
                int rank = 0;
                while (rank < k && Values.get(s, rank) > cutoff * Values.get(s, 0)) {
                    Values.set(coordinates, rank, dot(u, rank, k, b, matrix * m, m) / Values.get(s, rank));
                    rank++;
                }
                for (int col = 0; col < n; col++) {
                    Values.set(x, matrix * n + col, dot(vh, col, n, coordinates, 0, rank));
                }
                ranks[matrix] = rank;
                Values.store(s, values, matrix);
            }
            storeResiduals(arguments, result);
        };
    }

    /** The {@code rcond} that Sheaf uses. */
    static double cutoff(Problem problem) {
        return ((Lstsq) problem.operation()).cutoff(problem.type(), problem.shape());
    }

    private static double dot(Object x, int xStart, int xStep, Object y, int yStart, int length) {
        double sum = 0;
        for (int i = 0; i < length; i++) {
            sum += Values.get(x, xStart + i * xStep) * Values.get(y, yStart + i);
        }
        return sum;
    }
}
