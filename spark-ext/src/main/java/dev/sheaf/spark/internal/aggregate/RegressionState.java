package dev.sheaf.spark.internal.aggregate;

import dev.sheaf.kernels.Status;
import dev.sheaf.spark.internal.regression.Fit;
import dev.sheaf.spark.internal.regression.Ols;
import dev.sheaf.spark.internal.regression.TriangularFactor;
import java.nio.ByteBuffer;

/** The triangular factor of a group's rows √weight·[1, x, y], where the 1 is there only with an intercept. */
public final class RegressionState implements State<WeightedRow, RegressionState> {
    private final Ols model;
    private final int features;
    private final TriangularFactor factor;
    private long n;
    private boolean finite = true;
    /** Rounding keeps the factor from showing that y is constant. */
    private double minY = Double.POSITIVE_INFINITY;

    private double maxY = Double.NEGATIVE_INFINITY;

    public RegressionState(Ols model, int features) {
        this.model = model;
        this.features = features;
        this.factor = new TriangularFactor(model.terms(features) + 1);
    }

    /** The row that {@link #add} takes. */
    public static WeightedRow row(Ols model, double y, double[] x, double weight) {
        double[] values = new double[model.terms(x.length) + 1];
        values[0] = 1;
        System.arraycopy(x, 0, values, model.terms(0), x.length);
        values[values.length - 1] = y;
        return new WeightedRow(values, weight);
    }

    /** The length of x in such a row. */
    public static int features(Ols model, WeightedRow row) {
        return row.values().length - model.terms(0) - 1;
    }

    public static RegressionState read(Ols model, ByteBuffer in) {
        RegressionState state = new RegressionState(model, in.getInt());
        state.n = in.getLong();
        state.finite = Buffers.getFlag(in);
        state.minY = in.getDouble();
        state.maxY = in.getDouble();
        Buffers.get(in, state.factor.triangle());
        return state;
    }

    @Override
    public void write(ByteBuffer out) {
        Buffers.put(out.putInt(features).putLong(n), finite);
        Buffers.put(out.putDouble(minY).putDouble(maxY), factor.triangle());
    }

    @Override
    public int bytes() {
        return Integer.BYTES + Long.BYTES + 1 + (2 + (int) TriangularFactor.entries(factor.order())) * Double.BYTES;
    }

    @Override
    public void add(WeightedRow row) {
        WeightedRow.requireSameLength(features, features(model, row));
        double y = row.values()[factor.order() - 1];
        count(1, row.isFinite(), y, y);
        factor.add(row.values(), Math.sqrt(row.weight()));
    }

    @Override
    public void merge(RegressionState other) {
        WeightedRow.requireSameLength(features, other.features);
        count(other.n, other.finite, other.minY, other.maxY);
        factor.add(other.factor);
    }

    public Fit fit() {
        return finite
                ? Fit.of(model, factor, n, minY == maxY)
                : Fit.failed(model, model.terms(features), Status.NON_FINITE);
    }

    private void count(long rows, boolean allFinite, double min, double max) {
        n += rows;
        finite &= allFinite;
        minY = Math.min(minY, min);
        maxY = Math.max(maxY, max);
    }
}
