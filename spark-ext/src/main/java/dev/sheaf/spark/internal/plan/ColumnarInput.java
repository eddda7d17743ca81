package dev.sheaf.spark.internal.plan;

import org.apache.spark.PartitionEvaluator;
import org.apache.spark.PartitionEvaluatorFactory;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.reflect.ClassTag;

/** Reads a child's rows straight from the scan's column vectors, where Spark would first copy each into a row. */
final class ColumnarInput {
    private ColumnarInput() {}

    /** The rows of {@code child}. Each is valid until the next is asked for, and need not be an unsafe row. */
    static RDD<InternalRow> execute(SparkPlan child) {
        SparkPlan top = child instanceof WholeStageCodegenExec generated ? generated.child() : child;
        if (!(top instanceof ColumnarToRowExec conversion)) {
            return child.execute();
        }
        RowViews views = new RowViews(conversion.longMetric("numInputBatches"), conversion.longMetric("numOutputRows"));
        return conversion
                .child()
                .executeColumnar()
                .mapPartitionsWithEvaluator(views, ClassTag.apply(InternalRow.class));
    }

    /** Stands in for the conversion, and keeps its metrics. */
    private record RowViews(SQLMetric batches, SQLMetric rows)
            implements PartitionEvaluatorFactory<ColumnarBatch, InternalRow> {
        @Override
        public PartitionEvaluator<ColumnarBatch, InternalRow> createEvaluator() {
            return (partition, inputs) -> inputs.head().flatMap(batch -> {
                batches.add(1);
                rows.add(batch.numRows());
                return scala.jdk.javaapi.CollectionConverters.asScala(batch.rowIterator());
            });
        }
    }
}
