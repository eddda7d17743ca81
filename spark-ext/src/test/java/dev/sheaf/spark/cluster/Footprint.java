package dev.sheaf.spark.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.Memory;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * What one executor holds.
 *
 * @param resident the process's own memory that is in RAM. The heap is a fixed part of it.
 */
record Footprint(long heap, long resident, long threads) implements Serializable {
    /** It grows to a hundred threads whenever the driver drops many broadcasts at once. */
    private static final String SPARKS_ELASTIC_POOL = "block-manager-storage-async";

    private static final CyclicBarrier ALL_CORES = new CyclicBarrier(Cluster.CORES);

    /** Each executor's, under its id. */
    static Map<String, Footprint> of(Cluster cluster) throws InterruptedException {
        cluster.awaitQuiet();
        int cores = Cluster.EXECUTORS * Cluster.CORES;
        Map<String, Footprint> footprints = JavaSparkContext.fromSparkContext(
                        cluster.spark().sparkContext())
                .parallelize(Collections.nCopies(cores, 0), cores)
                .filter(task -> awaitAllCores() == 0)
                .mapToPair(last -> new Tuple2<>(SparkEnv.get().executorId(), measure()))
                .collectAsMap();
        assertThat(footprints).hasSize(Cluster.EXECUTORS);
        return footprints;
    }

    /** Holds a task until each of its executor's cores has one. It gives 0 to the last. */
    static int awaitAllCores() throws Exception {
        return TaskContext.get().attemptNumber() == 0 ? ALL_CORES.await(1, TimeUnit.MINUTES) : -1;
    }

    private static Footprint measure() throws IOException {
        long heap = Memory.liveHeap();
        long pooled = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith(SPARKS_ELASTIC_POOL))
                .count();
        String status = Files.readString(Path.of("/proc/self/status"));
        return new Footprint(heap, field(status, "RssAnon") << 10, field(status, "Threads") - pooled);
    }

    private static long field(String status, String name) {
        return Long.parseLong(status.replaceFirst("(?s).*\\n" + name + ":\\s*(\\d+).*", "$1"));
    }
}
