package dev.sheaf.examples;

import dev.sheaf.spark.Sheaf;
import java.io.IOException;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The frame of an example: it takes its table from a file or makes one up, and shows the first rows of the result. */
final class Job {
    private Job() {}

    static void run(
            String name,
            String[] args,
            Function<SparkSession, Dataset<Row>> generate,
            UnaryOperator<Dataset<Row>> compute)
            throws IOException {
        if (args.length > 1) {
            throw new IllegalArgumentException("usage: " + name + " [FILE.parquet | FILE.json | FILE.csv]");
        }
        try (SparkSession spark = SparkSession.builder().appName(name).getOrCreate()) {
            Sheaf.register(spark);
            compute.apply(args.length == 0 ? generate.apply(spark) : read(spark, args[0]))
                    .show(10, 100);
        }
    }

    /** JSON lines, CSV with a header, or else Parquet. */
    static Dataset<Row> read(SparkSession spark, String file) {
        DataFrameReader reader = spark.read().option("mode", "FAILFAST");
        return switch (file.substring(file.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
            case "json", "jsonl" -> reader.json(file);
            case "csv", "tsv" -> Csv.read(spark, file);
            default -> reader.parquet(file);
        };
    }
}
