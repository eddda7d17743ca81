package dev.sheaf.spark;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** One Spark session for all tests, and short ways to ask it things. */
public final class Queries {
    public static final SparkSession SPARK = SparkSession.builder()
            .master("local[2]")
            .config("spark.sql.extensions", SheafExtensions.class.getName())
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", 2)
            .getOrCreate();

    private Queries() {}

    public static Dataset<Row> sql(String query) {
        return SPARK.sql(query);
    }

    /** An expression's value, cast to a string. */
    public static String value(String expression) {
        return column("SELECT " + expression).get(0);
    }

    /** A query's only column, cast to strings. */
    public static List<String> column(String query) {
        return sql(query)
                .toDF("value")
                .selectExpr("cast(value AS string)")
                .as(Encoders.STRING())
                .collectAsList();
    }

    /** An expression's type. */
    public static String type(String expression) {
        return sql("SELECT " + expression).schema().fields()[0].dataType().catalogString();
    }

    public static String plan(Dataset<?> query) {
        return query.queryExecution().executedPlan().toString();
    }

    /** Runs a query and gives its operators' metrics. */
    public static SheafMetrics run(Dataset<?> query) {
        query.collectAsList();
        return Sheaf.metrics(query);
    }

    public static void with(String key, Object value, Runnable body) {
        SPARK.conf().set(key, value.toString());
        try {
            body.run();
        } finally {
            SPARK.conf().unset(key);
        }
    }
}
