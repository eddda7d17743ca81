package dev.sheaf.spark.internal.regression;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Router;
import dev.sheaf.kernels.Shape;
import dev.sheaf.spark.internal.exec.DerivedOperation;
import java.util.Arrays;
import java.util.List;

/** A regression model, and the operation that fits it to a vector y and a matrix a. */
public record Ols(boolean intercept, double ridge) implements DerivedOperation {
    // The places of the outputs, which hold a Fit between the kernel and the row.
    private static final int COEFFICIENTS = 0;
    private static final int STD_ERRORS = 1;
    private static final int CORRELATION = 2;
    private static final int RESIDUAL_NORM = 3;
    private static final int R2 = 4;
    private static final int RANK = 5;
    private static final int CONSTANT_Y = 6;

    public Ols {
        if (ridge < 0 || !Double.isFinite(ridge)) {
            throw new IllegalArgumentException("ridge must be finite and 0 or more, not " + ridge);
        }
    }

    /** The number of coefficients. */
    public int terms(int features) {
        return features + (intercept ? 1 : 0);
    }

    @Override
    public int arity() {
        return 2;
    }

    @Override
    public List<Output> outputs(ElementType type, List<Shape> shapes) {
        Shape y = shapes.get(0);
        Shape a = shapes.get(1);
        if (y.min() > 1 || y.size() != a.rows()) {
            throw new IllegalArgumentException(
                    "y is " + y + " and a is " + a + ", but y must be a vector with an entry for each row of a");
        }
        int p = terms(a.cols());
        return List.of(
                Output.array("coefficients", type, p),
                Output.array("std_errors", type, p),
                Output.matrix("correlation", type, p, p),
                Output.scalar("residual_norm", type),
                Output.scalar("r2", type),
                Output.scalar("rank", ElementType.I32),
                Output.scalar("constant_y", ElementType.I32));
    }

    @Override
    public Backend route(Problem problem, Router router) {
        return new OlsBackend(router.route(OlsKernel.factorisation(problem)));
    }

    /** One matrix's fit. */
    public Fit read(Result result, int matrix) {
        int rank = result.get(RANK).ints()[matrix];
        return new Fit(
                this,
                result.status(matrix),
                rank < 0 ? -1 : result.problem().shapes().get(1).rows(),
                rank,
                entries(result.get(COEFFICIENTS), matrix),
                entries(result.get(STD_ERRORS), matrix),
                entries(result.get(CORRELATION), matrix),
                result.get(RESIDUAL_NORM).doubles()[matrix],
                result.get(R2).doubles()[matrix],
                result.get(CONSTANT_Y).ints()[matrix] == 1);
    }

    static void write(Fit fit, Result result, int matrix) {
        result.setStatus(matrix, fit.status());
        store(fit.coefficients(), result.get(COEFFICIENTS), matrix);
        store(fit.stdErrors(), result.get(STD_ERRORS), matrix);
        store(fit.correlation(), result.get(CORRELATION), matrix);
        result.get(RESIDUAL_NORM).doubles()[matrix] = fit.residualNorm();
        result.get(R2).doubles()[matrix] = fit.r2();
        result.get(RANK).ints()[matrix] = fit.rank();
        result.get(CONSTANT_Y).ints()[matrix] = fit.constantY() ? 1 : 0;
    }

    /** A copy of one matrix's entries. */
    static double[] entries(Batch batch, int matrix) {
        return Arrays.copyOfRange(batch.doubles(), matrix * batch.stride(), (matrix + 1) * batch.stride());
    }

    private static void store(double[] entries, Batch batch, int matrix) {
        System.arraycopy(entries, 0, batch.doubles(), matrix * batch.stride(), entries.length);
    }
}
