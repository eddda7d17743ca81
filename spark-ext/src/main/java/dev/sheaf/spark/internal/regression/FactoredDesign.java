package dev.sheaf.spark.internal.regression;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One matrix a of {@code la_ols}, and then the factors of its design X = Q R, which serve any number of y. */
final class FactoredDesign {
    private final Ols model;
    private final Shape shape;
    private final int p;
    private final double[] a;

    private Status status = Status.OK;
    /** Row-major, with min(rows, p) columns. */
    private double[] q = {};

    private @Nullable Design design;

    FactoredDesign(Ols model, Batch as, int matrix) {
        this.model = model;
        this.shape = as.shape();
        this.p = model.terms(shape.cols());
        this.a = Ols.entries(as, matrix);
    }

    boolean matches(Batch as, int matrix) {
        return Arrays.equals(a, 0, a.length, as.doubles(), matrix * a.length, (matrix + 1) * a.length);
    }

    /** Writes X, which is a after any column of ones. */
    void copyTo(Batch xs, int matrix) {
        int ones = p - shape.cols();
        for (int i = 0, at = matrix * xs.stride(); i < shape.rows(); i++, at += p) {
            Arrays.fill(xs.doubles(), at, at + ones, 1);
            System.arraycopy(a, i * shape.cols(), xs.doubles(), at + ones, shape.cols());
        }
    }

    void takeFactors(Result qr, int matrix) {
        status = qr.status(matrix);
        if (status == Status.OK) {
            q = Ols.entries(qr.get("q"), matrix);
            double[] r = Arrays.copyOf(Ols.entries(qr.get("r"), matrix), p * p);
            design = new Design(model, Vectors.rows(p, i -> Arrays.copyOfRange(r, i * p, (i + 1) * p)), shape.rows());
        }
    }

    /** Overwrites {@code y}. */
    Fit fit(double[] y) {
        if (!Vectors.isFinite(y)) {
            return Fit.failed(model, p, Status.NON_FINITE);
        }
        if (design == null) {
            return Fit.failed(model, p, status);
        }
        boolean constant = isConstant(y);
        double[] z = project(y);
        subtract(z, y);
        // Rounding leaves a little of y along Q. It matters when y is far from zero, or the fit is close.
        double[] correction = project(y);
        Arrays.setAll(z, j -> z[j] + correction[j]);
        subtract(correction, y);
        return design.fit(z, Vectors.norm(y), constant);
    }

    /** Qᵀy, padded with zeros for a short design. */
    private double[] project(double[] y) {
        int width = Math.min(y.length, p);
        double[] z = new double[p];
        for (int i = 0; i < y.length; i++) {
            for (int j = 0; j < width; j++) {
                z[j] += q[i * width + j] * y[i];
            }
        }
        return z;
    }

    /** y -= Q z. */
    private void subtract(double[] z, double[] y) {
        int width = Math.min(y.length, p);
        for (int i = 0; i < y.length; i++) {
            double rest = y[i];
            for (int j = 0; j < width; j++) {
                rest -= q[i * width + j] * z[j];
            }
            y[i] = rest;
        }
    }

    private static boolean isConstant(double[] y) {
        return Arrays.stream(y).allMatch(entry -> entry == y[0]);
    }
}
