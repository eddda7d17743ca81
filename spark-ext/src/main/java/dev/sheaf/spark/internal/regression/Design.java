package dev.sheaf.spark.internal.regression;

import static dev.sheaf.spark.internal.regression.Vectors.backSubstitute;
import static dev.sheaf.spark.internal.regression.Vectors.dot;
import static dev.sheaf.spark.internal.regression.Vectors.multiply;
import static dev.sheaf.spark.internal.regression.Vectors.norm;
import static dev.sheaf.spark.internal.regression.Vectors.rows;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.CpuBackends;
import dev.sheaf.kernels.ops.Svd;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** All of a regression that does not depend on y, from the R of X = Q R. An intercept is the first column of X. */
final class Design {
    private final Ols model;
    private final long n;
    private final int p;
    private final double[][] r;
    /** The length of each column, or 1 for a column of zeros. */
    private final double[] lengths;

    private final int rank;
    /** From Qᵀy to the coefficients. */
    private final UnaryOperator<double[]> solver;
    /** The standard errors for unit columns and a sigma of 1. */
    private final double[] unitErrors;

    private final double[] correlation;

    /** {@code r} is square and finite, and stands for {@code n} rows. */
    Design(Ols model, double[][] r, long n) {
        this.model = model;
        this.n = n;
        this.p = r.length;
        this.r = r;
        this.lengths = Vectors.of(p, this::columnLength);

        double[][] scaled = rows(p, i -> Vectors.of(p, j -> r[i][j] / lengths[j]));
        double[][] inverse = Vectors.invert(scaled);
        this.unitErrors = Vectors.of(p, i -> norm(inverse[i]));
        this.correlation = correlation(inverse);

        double cutoff = Math.max(1e-12, 4 * Math.ulp(1d) * Math.sqrt((double) n));
        // The Frobenius norms bound the condition number, which spares nearly every design its SVD.
        boolean clearlyFullRank = n >= p && Math.sqrt(p) * norm(unitErrors) * cutoff < 1;
        Result svd = clearlyFullRank ? null : svd(scaled);
        this.rank = svd == null ? p : rank(svd.get("s").doubles(), cutoff);
        if (isPenalised()) {
            this.solver = ridgeSolver();
        } else if (svd != null && rank < p) {
            this.solver = minimumNormSolver(svd);
        } else {
            this.solver = z -> backSubstitute(r, z);
        }
    }

    /**
     * The fit of one y.
     *
     * @param z Qᵀy
     * @param outside the length of the rest of y, which no coefficients can fit
     */
    Fit fit(double[] z, double outside, boolean constantY) {
        double[] coefficients = solver.apply(z);
        if (!Vectors.isFinite(coefficients) || !Double.isFinite(outside)) {
            return Fit.failed(model, p, Status.OVERFLOW);
        }
        boolean exact = !isPenalised() && (rank == p || rank == n);
        double missed = exact ? 0 : norm(Vectors.of(p, i -> z[i] - dot(r[i], coefficients)));
        double residual = exact && rank == n ? 0 : Math.hypot(outside, missed);

        // The first column of Q is along the intercept's, so the rest of z is y about its mean.
        double inside = norm(Arrays.copyOfRange(z, model.intercept() ? 1 : 0, p));
        double total = Math.hypot(inside, outside);
        double r2 = (inside - missed) / total * ((inside + missed) / total);

        double sigma = residual / Math.sqrt((double) (n - rank));
        double[] stdErrors = Vectors.of(p, j -> sigma / lengths[j] * unitErrors[j]);
        Status status = rank == p || isPenalised() ? Status.OK : Status.RANK_DEFICIENT;
        return new Fit(model, status, n, rank, coefficients, stdErrors, correlation, residual, r2, constantY);
    }

    private boolean isPenalised() {
        return model.ridge() > 0 && n > 0;
    }

    private double columnLength(int j) {
        double length = norm(Vectors.of(j + 1, i -> r[i][j]));
        return length == 0 ? 1 : length;
    }

    /** (XᵀX)⁻¹ = R⁻¹ R⁻ᵀ, scaled to a unit diagonal. */
    private double[] correlation(double[][] inverse) {
        double[] matrix = new double[p * p];
        for (int i = 0; i < p; i++) {
            matrix[i * p + i] = 1;
            for (int j = 0; j < i; j++) {
                matrix[i * p + j] = dot(inverse[i], inverse[j]) / (unitErrors[i] * unitErrors[j]);
                matrix[j * p + i] = matrix[i * p + j];
            }
        }
        return matrix;
    }

    private Result svd(double[][] matrix) {
        double[] entries = Vectors.of(p * p, at -> matrix[at / p][at % p]);
        return CpuBackends.lapack().run(new Svd(Svd.Vectors.THIN), Batch.of(entries, 1, p, p));
    }

    private int rank(double[] s, double cutoff) {
        return (int) Math.min(
                n, Arrays.stream(s).filter(value -> value > cutoff * s[0]).count());
    }

    /** V S⁺ Uᵀ z, and then back from unit columns. A failed SVD is all NaN, and so is this. */
    private UnaryOperator<double[]> minimumNormSolver(Result svd) {
        double[] u = svd.get("u").doubles();
        double[] s = svd.get("s").doubles();
        double[] vh = svd.get("vh").doubles();
        int kept = svd.status(0) == Status.OK ? rank : p;
        double[][] left = rows(kept, k -> Vectors.of(p, i -> u[i * p + k] / s[k]));
        double[][] right = rows(p, j -> Vectors.of(kept, k -> vh[k * p + j]));
        return z -> {
            double[] scaled = multiply(right, multiply(left, z));
            return Vectors.of(p, j -> scaled[j] / lengths[j]);
        };
    }

    /**
     * The penalty is one more row for each slope, √ridge times a unit vector, with y = 0. Factoring [R, I] over those
     * rows gives [R', T], and the coefficients solve R' b = T z.
     */
    private UnaryOperator<double[]> ridgeSolver() {
        TriangularFactor factor = new TriangularFactor(2 * p);
        for (int j = 0; j < p; j++) {
            double[] row = Arrays.copyOf(r[j], 2 * p);
            row[p + j] = 1;
            factor.add(row, 1);
        }
        for (int j = model.intercept() ? 1 : 0; j < p; j++) {
            double[] row = new double[2 * p];
            row[j] = 1;
            factor.add(row, Math.sqrt(model.ridge()));
        }
        double[][] upper = rows(p, factor::row);
        double[][] transform = rows(p, j -> Arrays.copyOfRange(upper[j], p, 2 * p));
        return z -> backSubstitute(upper, multiply(transform, z));
    }
}
