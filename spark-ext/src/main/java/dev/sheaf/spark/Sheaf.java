package dev.sheaf.spark;

import dev.sheaf.spark.internal.Installer;
import dev.sheaf.spark.internal.driver.ResultCollector;
import dev.sheaf.spark.internal.driver.StackSplitter;
import dev.sheaf.spark.internal.plan.PlanMetrics;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Sets Sheaf up, and moves matrices between the driver's arrays and Datasets. */
public final class Sheaf {
    private Sheaf() {}

    /**
     * Adds Sheaf to a running session; calling it again does no harm. Unlike {@link SheafExtensions}, it does not reach
     * sessions made later with {@code newSession()}.
     */
    public static void register(SparkSession spark) {
        Installer.install(spark);
    }

    /** As {@link #dataset(SparkSession, Map, int)}, with a partition for each core, or more for large stacks. */
    public static Dataset<Row> dataset(SparkSession spark, Map<String, LocalStack> stacks) {
        StackSplitter splitter = new StackSplitter(stacks);
        return splitter.toDataset(spark, splitter.defaultPartitions(spark));
    }

    /**
     * Spreads stacks evenly over partitions. Each row holds a piece of every stack, in a column named by its key, and a
     * bigint {@code position}: the place of the piece's first matrix.
     *
     * @param stacks stacks that hold the same number of matrices, or just one, which then goes with all the others
     */
    public static Dataset<Row> dataset(SparkSession spark, Map<String, LocalStack> stacks, int partitions) {
        return new StackSplitter(stacks).toDataset(spark, partitions);
    }

    /**
     * Evaluates a column and brings it to the driver, with one element for each matrix, in the order of the rows and
     * then of their stacks. A NULL row gives one null.
     *
     * @param type {@link LocalMatrix} for a matrix or stack. For a result, its record, such as {@link SvdResult}, or a
     *     record of your own whose components are named after the fields that you want, in camel case.
     */
    public static <T> List<T> collect(Dataset<?> rows, Column column, Class<T> type) {
        return ResultCollector.collect(rows.select(column), type);
    }

    /**
     * What the batch operators did when {@code query} itself was last collected. Actions such as {@code count()} and
     * {@code write()} run a plan of their own, whose metrics are in the Spark UI.
     */
    public static SheafMetrics metrics(Dataset<?> query) {
        return PlanMetrics.of(query);
    }
}
