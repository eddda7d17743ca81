package dev.sheaf.spark.internal.plan;

import static dev.sheaf.spark.internal.Seqs.list;
import static dev.sheaf.spark.internal.Seqs.seq;

import dev.sheaf.spark.internal.exec.PartialAggregation;
import dev.sheaf.spark.internal.expr.AggregateCall;
import dev.sheaf.spark.internal.expr.CaseClass;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;

/** The stage of a GROUP BY before the shuffle. Its rows are the keys, and then the stored state of each call. */
public final class PartialAggregateExec extends SparkPlan implements CaseClass {
    private static final long serialVersionUID = 1;

    private final Seq<Expression> keys;
    private final Seq<AggregateCall> calls;
    private final Seq<Attribute> output;
    private final SparkPlan child;

    public PartialAggregateExec(
            Seq<Expression> keys, Seq<AggregateCall> calls, Seq<Attribute> output, SparkPlan child) {
        this.keys = keys;
        this.calls = calls;
        this.output = output;
        this.child = child;
    }

    @Override
    public RDD<InternalRow> doExecute() {
        List<SortOrder> byKeys = list(keys).stream()
                .map(key -> new SortOrder(key, Ascending$.MODULE$, NullsFirst$.MODULE$, seq(List.of())))
                .toList();
        PartialAggregation aggregation = new PartialAggregation(
                list(keys),
                list(calls),
                new SortExec(seq(byKeys), false, child, 0),
                conf().objectAggSortBasedFallbackThreshold());
        return child.execute().mapPartitionsWithEvaluator(aggregation, ClassTag.apply(InternalRow.class));
    }

    @Override
    public Seq<Attribute> output() {
        return output;
    }

    @Override
    public AttributeSet producedAttributes() {
        return outputSet().filter(column -> !child.outputSet().contains(column));
    }

    @Override
    public Partitioning outputPartitioning() {
        return Plans.partitioningKept(child, outputSet());
    }

    @Override
    public Seq<SparkPlan> children() {
        return seq(List.of(child));
    }

    @Override
    public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
        return new PartialAggregateExec(keys, calls, output, children.head());
    }

    @Override
    public List<Object> fields() {
        return List.of(keys, calls, output, child);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return hasSameFields(other);
    }

    @Override
    public int hashCode() {
        return fields().hashCode();
    }
}
