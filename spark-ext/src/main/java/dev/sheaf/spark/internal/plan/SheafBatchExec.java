package dev.sheaf.spark.internal.plan;

import static dev.sheaf.spark.internal.Seqs.list;
import static dev.sheaf.spark.internal.Seqs.seq;

import dev.sheaf.spark.internal.exec.Metrics;
import dev.sheaf.spark.internal.exec.Pipeline;
import dev.sheaf.spark.internal.expr.CaseClass;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.UnknownPartitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** The batch operator: the physical form of {@link SheafBatch}. It keeps the rows' order and partitioning. */
public final class SheafBatchExec extends SparkPlan implements CaseClass {
    private static final long serialVersionUID = 1;

    private final Seq<Expression> calls;
    private final Seq<NamedExpression> columns;
    private final SparkPlan child;
    private @Nullable Metrics metrics;

    public SheafBatchExec(Seq<Expression> calls, Seq<NamedExpression> columns, SparkPlan child) {
        this.calls = calls;
        this.columns = columns;
        this.child = child;
    }

    @Override
    public RDD<InternalRow> doExecute() {
        Pipeline pipeline = new Pipeline(
                list(child.output()),
                list(calls),
                list(columns).stream().map(Expression.class::cast).toList(),
                sheafMetrics());
        return ColumnarInput.execute(child)
                .mapPartitionsWithEvaluator(pipeline, scala.reflect.ClassTag.apply(InternalRow.class));
    }

    @Override
    public Seq<Attribute> output() {
        return seq(list(columns).stream().map(NamedExpression::toAttribute).toList());
    }

    @Override
    public Partitioning outputPartitioning() {
        Partitioning partitioning = child.outputPartitioning();
        return partitioning instanceof Expression keys && !isOutput(keys)
                ? new UnknownPartitioning(partitioning.numPartitions())
                : partitioning;
    }

    @Override
    public Seq<SortOrder> outputOrdering() {
        return seq(
                list(child.outputOrdering()).stream().takeWhile(this::isOutput).toList());
    }

    @Override
    public scala.collection.immutable.Map<String, SQLMetric> metrics() {
        return scala.collection.immutable.Map.from(
                scala.jdk.javaapi.CollectionConverters.asScala(sheafMetrics().byKey()));
    }

    @Override
    public Seq<SparkPlan> children() {
        return seq(List.of(child));
    }

    @Override
    public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
        return new SheafBatchExec(calls, columns, children.head());
    }

    @Override
    public List<Object> fields() {
        return List.of(calls, columns, child);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return hasSameFields(other);
    }

    @Override
    public int hashCode() {
        return fields().hashCode();
    }

    private boolean isOutput(Expression expression) {
        return expression.references().subsetOf(outputSet());
    }

    /** Made on first use, since planning copies a node many times. */
    private synchronized Metrics sheafMetrics() {
        if (metrics == null) {
            metrics = Metrics.create(sparkContext());
        }
        return metrics;
    }
}
