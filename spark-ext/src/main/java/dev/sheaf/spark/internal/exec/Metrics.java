package dev.sheaf.spark.internal.exec;

import dev.sheaf.kernels.Status;
import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;

/** The batch operator's metrics, as the Spark UI shows them. */
public record Metrics(Map<String, SQLMetric> byKey) implements Serializable {
    public static final String MATRICES = "matrices";
    public static final String BATCHES = "batches";
    public static final String KERNEL_TIME = "kernelTime";
    public static final String INVALID_ROWS = "invalidRows";
    private static final String OUTPUT_ROWS = "numOutputRows";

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
        for (Status status : Status.values()) {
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

    /** Counts the batches of one task. With many shapes they are small, so it looks up each metric only once. */
    Batcher.Listener counter() {
        SQLMetric matrices = get(MATRICES);
        SQLMetric batches = get(BATCHES);
        SQLMetric kernelTime = get(KERNEL_TIME);
        Map<String, SQLMetric> routes = new HashMap<>();
        SQLMetric[] statuses =
                Stream.of(Status.values()).map(status -> get(statusKey(status))).toArray(SQLMetric[]::new);
        return (backend, result, count, nanos) -> {
            matrices.add(count);
            batches.add(1);
            kernelTime.add(nanos);
            routes.computeIfAbsent(backend.name(), name -> get(routeKey(name))).add(count);
            for (int matrix = 0; matrix < count; matrix++) {
                statuses[result.status(matrix).ordinal()].add(1);
            }
        };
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
