package dev.sheaf.spark.compatibility;

import static org.apache.spark.sql.functions.expr;

import dev.sheaf.spark.Queries;
import dev.sheaf.spark.ml.GroupedRegression;
import dev.sheaf.spark.ml.GroupedRegressionModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;

/** Writes a small sample of each thing that users store. Run it with a release's bundle, to add that release's. */
final class StoredSamples {
    static final int ROWS_PER_BATCH = 6;

    private static final String COLUMNS = """
            SELECT la_random(3, 2, 1) matrix, la_random(2, 2, 2, 'float') single,
                la_stack(array(la_random(2, 2, 3), la_random(2, 2, 4))) stack,
                la_complex(la_random(2, 3, 5), la_random(2, 3, 6)) complex,
                la_svd(la_random(3, 2, 1)) svd, la_ols(la_random(6, 1, 7), la_random(6, 2, 8)) fit""";

    private static final List<String> AGGREGATES = List.of(
            "la_ols_agg(y, x)",
            "la_cov_agg(x)",
            "la_gram_agg(x)",
            "la_sum_agg(x)",
            "la_matrix_agg(x, value)",
            "la_stack_agg(x, value)");

    private StoredSamples() {}

    /** Takes the folder to write. */
    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[0]);
        SparkSession spark = Queries.SPARK;
        spark.conf().set("spark.sql.shuffle.partitions", 1);
        columns(spark).write().parquet(folder.resolve("columns").toString());
        model(spark).save(folder.resolve("model").toString());
        streamOneBatch(spark, folder.resolve("checkpoint"));
        spark.stop();
        try (Stream<Path> files = Files.walk(folder)) {
            files.filter(file -> file.toString().endsWith(".crc"))
                    .forEach(checksum -> checksum.toFile().delete());
        }
    }

    static Dataset<Row> columns(SparkSession spark) {
        return spark.sql(COLUMNS);
    }

    static GroupedRegressionModel model(SparkSession spark) {
        return new GroupedRegression()
                .setGroupCols("key")
                .setFeaturesCol("x")
                .setLabelCol("y")
                .setRidge(0.5)
                .fit(table(spark, 2 * ROWS_PER_BATCH));
    }

    /** The stream's first rows. */
    static Dataset<Row> table(SparkSession spark, int rows) {
        return observations(spark.range(0, rows, 1, 1).toDF("value"));
    }

    static Dataset<Row> aggregates(Dataset<Row> observations) {
        return observations
                .groupBy("key")
                .agg(expr("count(*)"), AGGREGATES.stream().map(functions::expr).toArray(Column[]::new));
    }

    /** Adds the next rows to the state in a checkpoint, and gives the aggregates of all so far. */
    @SuppressWarnings("deprecation")
    static Dataset<Row> streamOneBatch(SparkSession spark, Path checkpoint)
            throws StreamingQueryException, TimeoutException {
        Dataset<Row> values = spark.readStream()
                .format("rate-micro-batch")
                .option("rowsPerBatch", ROWS_PER_BATCH)
                .option("numPartitions", 1)
                .load();
        aggregates(observations(values))
                .writeStream()
                .outputMode("complete")
                .format("memory")
                .queryName("stored_samples")
                .option("checkpointLocation", checkpoint.toString())
                .trigger(Trigger.Once())
                .start()
                .awaitTermination();
        return spark.table("stored_samples");
    }

    private static Dataset<Row> observations(Dataset<Row> values) {
        return values.selectExpr("value", "value % 2 key", "array(sqrt(value), cos(value)) x", "sin(value) y");
    }
}
