package dev.sheaf.spark.internal.exec;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;

/** The batch operator's metrics, as the Spark UI shows them. */
public record Metrics(Map<String, SQLMetric> byKey) implements Batcher.Listener, Serializable {
    public static final String MATRICES = "matrices";
    public static final String BATCHES = "batches";
    public static final String KERNEL_TIME = "kernelTime";
    public static final String INVALID_ROWS = "invalidRows";
    private static final String OUTPUT_ROWS = "numOutputRows";
    private static final Status[] STATUSES = Status.values();

    public static Metrics create(SparkContext spark) {
        Map<String, SQLMetric> metrics = new LinkedHashMap<>();
        BiConsumer<String, String> count = (key, name) -> metrics.put(key, SQLMetrics.createMetric(spark, name));
        count.accept(OUTPUT_ROWS, "number of output rows");
        count.accept(INVALID_ROWS, "invalid rows made NULL");
        count.accept(MATRICES, "matrices");
        count.accept(BATCHES, "batches");
        metrics.put(KERNEL_TIME, SQLMetrics.createNanoTimingMetric(spark, "kernel time", -1));
        for (String route : Routes.NAMES) {
            count.accept(routeKey(route), "matrices on " + route);
        }
        for (Status status : STATUSES) {
            count.accept(statusKey(status), "status " + status.label());
        }
        return new Metrics(metrics);
    }

    public static String routeKey(String backend) {
        return "route." + backend;
    }

    public static String statusKey(Status status) {
        return "status." + status.label();
    }

    @Override
    public void ran(Backend backend, Result result, int count, long nanos) {
        get(MATRICES).add(count);
        get(BATCHES).add(1);
        get(KERNEL_TIME).add(nanos);
        get(routeKey(backend.name())).add(count);
        long[] counts = new long[STATUSES.length];
        for (int matrix = 0; matrix < count; matrix++) {
            counts[result.status(matrix).ordinal()]++;
        }
        for (Status status : STATUSES) {
            if (counts[status.ordinal()] > 0) {
                get(statusKey(status)).add(counts[status.ordinal()]);
            }
        }
    }

    SQLMetric invalidRows() {
        return get(INVALID_ROWS);
    }

    SQLMetric outputRows() {
        return get(OUTPUT_ROWS);
    }

    private SQLMetric get(String key) {
        return Objects.requireNonNull(byKey.get(key), key);
    }
}
