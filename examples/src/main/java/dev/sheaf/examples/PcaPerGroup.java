package dev.sheaf.examples;

import static dev.sheaf.spark.FunctionOption.top;
import static dev.sheaf.spark.FunctionOption.transposeA;
import static dev.sheaf.spark.Functions.la_cholesky;
import static dev.sheaf.spark.Functions.la_column;
import static dev.sheaf.spark.Functions.la_cov_agg;
import static dev.sheaf.spark.Functions.la_eigh;
import static dev.sheaf.spark.Functions.la_matmul;
import static dev.sheaf.spark.Functions.la_norm;
import static dev.sheaf.spark.Functions.la_subtract;
import static dev.sheaf.spark.Functions.la_triangular_solve;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.desc;
import static org.apache.spark.sql.functions.isnan;

import java.io.IOException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Takes the principal components of each {@code sensor}'s array {@code x}, and projects every {@code id} on the first
 * two. The rows furthest from their sensor's mean, by Mahalanobis distance, come first.
 */
public final class PcaPerGroup {
    private PcaPerGroup() {}

    public static void main(String[] args) throws IOException {
        Job.run("PcaPerGroup", args, PcaPerGroup::generate, PcaPerGroup::score);
    }

    static Dataset<Row> score(Dataset<Row> readings) {
        Dataset<Row> models = readings.groupBy("sensor")
                .agg(la_cov_agg(col("x")).as("moments"))
                .select(
                        col("sensor"),
                        col("moments.mean"),
                        la_eigh(col("moments.covariance"), top(2)).getField("v").as("components"),
                        la_cholesky(col("moments.covariance")).as("cholesky"));

        Column centred = la_subtract(col("x"), col("mean"));
        Column whitened =
                la_triangular_solve(col("cholesky.factor"), centred, true).getField("x");
        // A sensor with a singular covariance has no distances. Its status says so, and it comes last.
        return readings.join(models, "sensor")
                .select(
                        col("sensor"),
                        col("id"),
                        la_column(la_matmul(col("components"), centred, transposeA("t")), 0)
                                .as("projection"),
                        la_norm(whitened).as("distance"),
                        col("cholesky.status"))
                .orderBy(isnan(col("distance")), desc("distance"));
    }

    /** 500 readings near a plane from each of 10 sensors. Those with an id below 10 lie off their plane. */
    static Dataset<Row> generate(SparkSession spark) {
        return spark.range(5000)
                .selectExpr("id", "id % 10 AS sensor", "3 * randn(100) AS u", "randn(200) AS v", "randn(300) AS noise")
                .selectExpr("id", "sensor", "array(u + sensor, v, u + v + if(id < 10, 1, 0.05 * noise)) AS x");
    }
}
