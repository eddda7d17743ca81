package dev.sheaf.spark.internal.aggregate;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.spark.internal.value.BatchDims;
import dev.sheaf.spark.internal.value.Entries;
import dev.sheaf.spark.internal.value.Stack;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/**
 * A weighted mean and the products about it, updated as by Chan, Golub and LeVeque. The mean is held as the sum of two
 * doubles, so that data far from the origin loses no digits to it.
 */
public final class CovarianceState implements State<WeightedRow, CovarianceState> {
    private final GramState products;
    private final double[] mean;
    private final double[] meanError;
    private long n;
    private boolean finite = true;
    private double weight;
    /** Σw - Σw² / Σw, which is n - 1 for unit weights. */
    private double divisor;

    /** What {@code la_cov_agg} gives. */
    public record Summary(long n, Stack mean, Stack covariance, Status status) {}

    /** As {@link GramState#GramState}. */
    public CovarianceState(int parts, int width) {
        this(new GramState(parts, width));
    }

    private CovarianceState(GramState products) {
        this.products = products;
        this.mean = new double[products.width()];
        this.meanError = new double[products.width()];
    }

    public static CovarianceState read(int parts, ByteBuffer in) {
        CovarianceState state = new CovarianceState(GramState.read(parts, in));
        state.n = in.getLong();
        state.finite = Buffers.getFlag(in);
        state.weight = in.getDouble();
        state.divisor = in.getDouble();
        Buffers.get(in, state.mean);
        Buffers.get(in, state.meanError);
        return state;
    }

    @Override
    public void write(ByteBuffer out) {
        products.write(out);
        Buffers.put(out.putLong(n), finite);
        Buffers.put(out.putDouble(weight).putDouble(divisor), mean);
        Buffers.put(out, meanError);
    }

    @Override
    public int bytes() {
        return products.bytes() + Long.BYTES + 1 + (2 + 2 * mean.length) * Double.BYTES;
    }

    @Override
    public void add(WeightedRow row) {
        products.requireWidth(row.values().length);
        n++;
        finite &= row.isFinite();
        absorb(row.values(), new double[mean.length], row.weight(), 0);
    }

    @Override
    public void merge(CovarianceState other) {
        products.merge(other.products);
        n += other.n;
        finite &= other.finite;
        absorb(other.mean, other.meanError, other.weight, other.divisor);
    }

    /** One row has a mean, but as in NumPy its covariance is NaN. */
    public Summary summary(ElementType type) {
        Batch center = Batch.allocate(type, new Shape(mean.length / type.parts(), 1), 1);
        Stack covariance = products.matrix(type, divisor);
        Status status = Status.NON_FINITE;
        if (finite) {
            status = n == 1 || isFinite(covariance.batch()) ? Status.OK : Status.OVERFLOW;
        }
        boolean ok = status == Status.OK;
        for (int i = 0; i < mean.length; i++) {
            Entries.set(center, i / type.parts(), i % type.parts(), ok ? mean[i] : Double.NaN);
        }
        return new Summary(
                ok ? n : -1,
                new Stack(BatchDims.NONE, center, 0),
                ok ? covariance : products.matrix(type, Double.NaN),
                status);
    }

    /** Moves to the joint mean with other rows, and adds the products that the distance between the means is worth. */
    private void absorb(double[] otherMean, double[] otherError, double otherWeight, double otherDivisor) {
        double total = weight + otherWeight;
        double ours = weight / total;
        double theirs = otherWeight / total;
        double[] distance = new double[mean.length];
        for (int i = 0; i < mean.length; i++) {
            distance[i] = (otherMean[i] - mean[i]) + (otherError[i] - meanError[i]);
            // Stepping from the heavier mean keeps the step, and so its rounding, small.
            if (theirs > ours) {
                setMean(i, otherMean[i], otherError[i] - ours * distance[i]);
            } else {
                setMean(i, mean[i], meanError[i] + theirs * distance[i]);
            }
        }
        products.add(new WeightedRow(distance, weight * theirs));
        divisor = divisor * ours + otherDivisor * theirs + 2 * weight * theirs;
        weight = total;
    }

    /** Knuth's exact sum. */
    private void setMean(int i, double a, double b) {
        mean[i] = a + b;
        double partOfB = mean[i] - a;
        meanError[i] = (a - (mean[i] - partOfB)) + (b - partOfB);
    }

    private static boolean isFinite(Batch matrix) {
        int parts = matrix.type().parts();
        return IntStream.range(0, matrix.stride())
                .allMatch(i -> Double.isFinite(Entries.get(matrix, i / parts, i % parts)));
    }
}
