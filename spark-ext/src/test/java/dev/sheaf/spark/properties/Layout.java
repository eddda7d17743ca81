package dev.sheaf.spark.properties;

import static dev.sheaf.spark.properties.RandomTable.SESSION;

import dev.sheaf.kernels.conformance.Search;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Where a query's rows come from and how Spark runs it, none of which may change an answer. */
record Layout(Origin origin, int shuffledInto, Map<String, Object> settings) {
    private static final Set<String> CHANGED = new HashSet<>();

    enum Origin {
        ROWS,
        PARQUET,
        CACHE
    }

    static Layout draw(Random random) {
        Map<String, Object> settings = new TreeMap<>();
        settings.put("spark.sql.adaptive.enabled", random.nextBoolean());
        settings.put("spark.sql.codegen.wholeStage", random.nextBoolean());
        settings.put("spark.sql.codegen.factoryMode", random.nextInt(3) == 0 ? "NO_CODEGEN" : "FALLBACK");
        settings.put("spark.sql.autoBroadcastJoinThreshold", random.nextBoolean() ? "-1" : "1g");
        settings.put("spark.sql.shuffle.partitions", random.nextInt(1, 4));
        settings.put("spark.sql.files.maxPartitionBytes", random.nextBoolean() ? "1m" : "128m");
        settings.put("spark.sql.files.minPartitionNum", 1);
        settings.put("spark.sql.parquet.enableVectorizedReader", random.nextInt(5) > 0);
        settings.put("spark.sql.parquet.columnarReaderBatchSize", Search.pick(random, List.of(1, 7, 64, 100, 4096)));
        settings.put("spark.sql.columnVector.offheap.enabled", random.nextInt(3) == 0);
        Origin origin =
                Search.pick(random, List.of(Origin.ROWS, Origin.CACHE, Origin.PARQUET, Origin.PARQUET, Origin.PARQUET));
        return new Layout(origin, random.nextInt(4) == 0 ? random.nextInt(1, 6) : 0, settings);
    }

    /** The session, set up this way until the next call, with the {@link RandomTable} as {@code t}. */
    SparkSession open() {
        CHANGED.forEach(SESSION.conf()::unset);
        CHANGED.addAll(settings.keySet());
        settings.forEach((key, value) -> SESSION.conf().set(key, value.toString()));
        Dataset<Row> table = RandomTable.INSTANCE.from(origin);
        (shuffledInto == 0 ? table : table.repartition(shuffledInto, table.col("id"))).createOrReplaceTempView("t");
        return SESSION;
    }

    Layout with(String key, Object value) {
        Map<String, Object> changed = new TreeMap<>(settings);
        changed.put(key, value);
        return new Layout(origin, shuffledInto, changed);
    }
}
