package dev.sheaf.examples;

import static dev.sheaf.spark.FunctionOption.residuals;
import static dev.sheaf.spark.Functions.la_gemm;
import static dev.sheaf.spark.Functions.la_lstsq;
import static dev.sheaf.spark.Functions.la_multiply;
import static dev.sheaf.spark.Functions.la_random;
import static dev.sheaf.spark.Functions.la_stack_agg;
import static dev.sheaf.spark.Functions.la_unstack;
import static org.apache.spark.sql.functions.arrays_zip;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.desc;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.posexplode;

import java.io.IOException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Solves the stacks of problems in the columns {@code a} and {@code b}, and lists the worst residuals first. */
public final class StackedLeastSquares {
    private StackedLeastSquares() {}

    public static void main(String[] args) throws IOException {
        Job.run("StackedLeastSquares", args, StackedLeastSquares::generate, StackedLeastSquares::solve);
    }

    static Dataset<Row> solve(Dataset<Row> stacks) {
        Column each = arrays_zip(
                la_unstack(col("fit.solution")).as("solution"),
                col("fit.residuals"),
                col("fit.rank"),
                col("fit.status"));
        return stacks.select(
                        col("id"),
                        la_lstsq(col("a"), col("b"), residuals("always")).as("fit"))
                .select(col("id"), posexplode(each).as(new String[] {"problem", "result"}))
                .select("id", "problem", "result.*")
                .orderBy(desc("residuals"));
    }

    /** 20 stacks of 50 problems, each 16x3 and solved by (1, 2, 3) but for noise. */
    static Dataset<Row> generate(SparkSession spark) {
        Column noise = la_multiply(la_random(16, 1, col("id").plus(1000)), lit(0.01));
        return spark.range(1000)
                .withColumn("a", la_random(16, 3, col("id")))
                .withColumn("b", la_gemm(col("a"), lit(new double[] {1, 2, 3}), noise))
                .groupBy(expr("id div 50").as("id"))
                .agg(
                        la_stack_agg(col("a"), col("id")).as("a"),
                        la_stack_agg(col("b"), col("id")).as("b"));
    }
}
