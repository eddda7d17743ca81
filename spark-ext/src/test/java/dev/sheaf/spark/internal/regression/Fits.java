package dev.sheaf.spark.internal.regression;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.cpu.CpuBackends;
import dev.sheaf.spark.LocalStack;
import dev.sheaf.spark.internal.aggregate.RegressionState;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;

/** Fits without Spark, by both routes. */
final class Fits {
    private Fits() {}

    /** As la_ols_agg: row i goes to partition {@code partitionOf(i)}, and the stored states are merged. */
    static Fit ofGroup(Ols model, double[] y, double[][] x, IntUnaryOperator partitionOf) {
        Map<Integer, RegressionState> partitions = new TreeMap<>();
        for (int i = 0; i < y.length; i++) {
            partitions
                    .computeIfAbsent(partitionOf.applyAsInt(i), any -> new RegressionState(model, x[0].length))
                    .add(RegressionState.row(model, y[i], x[i], 1));
        }
        return partitions.values().stream()
                .map(state -> {
                    ByteBuffer stored = ByteBuffer.allocate(state.bytes());
                    state.write(stored);
                    return RegressionState.read(model, stored.flip());
                })
                .reduce((left, right) -> {
                    left.merge(right);
                    return left;
                })
                .orElseThrow()
                .fit();
    }

    /** As la_ols. */
    static Fit ofRow(Ols model, double[] y, double[][] x, Backend qr) {
        Result result = new OlsBackend(qr)
                .run(model, Batch.of(y, 1, y.length, 1), LocalStack.of(x).batch());
        return model.read(result, 0);
    }

    /** In one partition, in one for each row, and as a matrix on the fastest backend and on LAPACK. */
    static List<Fit> everyWay(Ols model, double[] y, double[][] x) {
        return List.of(
                ofGroup(model, y, x, row -> 0),
                ofGroup(model, y, x, row -> row),
                ofRow(model, y, x, CpuBackends.router()),
                ofRow(model, y, x, CpuBackends.lapack()));
    }
}
