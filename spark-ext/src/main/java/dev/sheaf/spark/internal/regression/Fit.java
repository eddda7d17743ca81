package dev.sheaf.spark.internal.regression;

import dev.sheaf.kernels.Status;
import java.util.Arrays;
import org.apache.commons.math3.special.Beta;

/**
 * A fitted regression, with the statistics of R's {@code lm}. Each is computed when it is asked for, and the {@code has}
 * methods say which ones mean anything. A failed fit has them all, as NaN.
 *
 * @param correlation of the coefficients, row-major
 * @param residualNorm the square root of the residual sum of squares, which itself may overflow
 */
public record Fit(
        Ols model,
        Status status,
        long n,
        int rank,
        double[] coefficients,
        double[] stdErrors,
        double[] correlation,
        double residualNorm,
        double r2,
        boolean constantY) {

    /** A fit of {@code p} coefficients that has only a status. */
    public static Fit failed(Ols model, int p, Status status) {
        double[] unknown = Vectors.of(p, i -> Double.NaN);
        double[] correlation = Vectors.of(p * p, i -> Double.NaN);
        return new Fit(model, status, -1, -1, unknown, unknown, correlation, Double.NaN, Double.NaN, false);
    }

    /** The fit from the factor of {@code n} finite rows [X, y]. */
    public static Fit of(Ols model, TriangularFactor factor, long n, boolean constantY) {
        int p = factor.order() - 1;
        if (!Vectors.isFinite(factor.triangle())) {
            return failed(model, p, Status.OVERFLOW);
        }
        double[][] rows = Vectors.rows(p + 1, factor::row);
        Design design = new Design(model, Vectors.rows(p, i -> Arrays.copyOf(rows[i], p)), n);
        return design.fit(Vectors.of(p, i -> rows[i][p]), rows[p][p], constantY);
    }

    public long dfResidual() {
        return isFailed() ? -1 : n - rank;
    }

    public double rss() {
        return residualNorm * residualNorm;
    }

    public boolean hasSigma() {
        return dfResidual() != 0;
    }

    public double sigma() {
        return residualNorm / Math.sqrt((double) dfResidual());
    }

    public boolean hasR2() {
        return !(constantY && model.intercept());
    }

    public double adjustedR2() {
        return 1 - (1 - r2) * (n - (model.intercept() ? 1 : 0)) / dfResidual();
    }

    /** Whether there are standard errors and a covariance. */
    public boolean hasErrors() {
        return model.ridge() == 0 && status != Status.RANK_DEFICIENT && hasSigma();
    }

    /** Row-major. */
    public double[] covariance() {
        int p = coefficients.length;
        return Vectors.of(p * p, at -> correlation[at] * (stdErrors[at / p] * stdErrors[at % p]));
    }

    /** Whether there are t and p values. */
    public boolean hasTests() {
        return hasErrors() && hasR2();
    }

    public double[] tValues() {
        return Vectors.of(coefficients.length, j -> coefficients[j] / stdErrors[j]);
    }

    /** Two-sided, from the tail itself, so that small values keep their digits. */
    public double[] pValues() {
        double df = dfResidual();
        double[] t = tValues();
        return Vectors.of(t.length, j -> Beta.regularizedBeta(df / (df + t[j] * t[j]), df / 2, 0.5));
    }

    private boolean isFailed() {
        return rank < 0;
    }
}
