package check;

import static dev.sheaf.spark.Functions.la_lstsq;
import static dev.sheaf.spark.Functions.la_matmul;
import static dev.sheaf.spark.Functions.la_random;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.negate;

import dev.sheaf.spark.Sheaf;
import java.io.IOException;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs LU, QR, SVD and least squares on both CPU tiers, and fails unless the answers are right. */
public final class Job {
    private static final String ERRORS = """
            SELECT
              max(la_norm(la_subtract(fit.solution, x)) / la_norm(x)) AS lstsq,
              max(la_norm(la_subtract(la_matmul(qr.q, qr.r), a)) / la_norm(a)) AS qr,
              max(abs(la_svd(a).s[0] / la_svd(a, algorithm => 'qr').s[0] - 1)) AS svd,
              max(abs(abs(la_get(la_lu(a).lu, 0, 0)) / la_norm(la_column(a, 0), 'inf') - 1)) AS lu
            FROM (SELECT *, la_qr(a) AS qr FROM problems)
            """;

    private Job() {}

    public static void main(String[] args) throws IOException {
        try (SparkSession spark = SparkSession.builder().getOrCreate()) {
            Sheaf.register(spark);
            spark.range(1000)
                    .withColumn("a", la_random(16, 4, col("id")))
                    .withColumn("x", la_random(4, 1, negate(col("id"))))
                    .withColumn("fit", la_lstsq(col("a"), la_matmul(col("a"), col("x"))))
                    .createOrReplaceTempView("problems");
            Dataset<Row> query = spark.sql(ERRORS);
            Row errors = query.collectAsList().get(0);
            Set<String> routes = Sheaf.metrics(query).routes().keySet();
            System.out.printf(
                    "Spark %s on Java %s, by %s: %s%n", spark.version(), Runtime.version(), routes, errors.json());

            for (int i = 0; i < errors.size(); i++) {
                require(errors.getDouble(i) < 1e-13, "an error is too large");
            }
            require(routes.containsAll(Set.of("lanes", "lapack")), "a CPU tier did not run");
        }
    }

    private static void require(boolean condition, String fault) {
        if (!condition) {
            throw new AssertionError(fault);
        }
    }
}
