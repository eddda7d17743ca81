package dev.sheaf.spark.internal.plan;

import static dev.sheaf.spark.internal.Seqs.list;
import static dev.sheaf.spark.internal.Seqs.seq;

import dev.sheaf.spark.internal.expr.CaseClass;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.PlanLater;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * Computes {@code calls} in order, in batches, and then {@code columns}. Both may read the child's columns, and the
 * results of earlier calls through {@link ResultOf}.
 */
public final class SheafBatch extends LogicalPlan implements CaseClass, Serializable {
    private static final long serialVersionUID = 1;

    private final Seq<Expression> calls;
    private final Seq<NamedExpression> columns;
    private final LogicalPlan child;

    public SheafBatch(Seq<Expression> calls, Seq<NamedExpression> columns, LogicalPlan child) {
        this.calls = calls;
        this.columns = columns;
        this.child = child;
    }

    SparkPlan toPhysical() {
        return new SheafBatchExec(calls, columns, new PlanLater(child));
    }

    List<Expression> calls() {
        return list(calls);
    }

    @Override
    public Seq<Attribute> output() {
        return seq(list(columns).stream().map(NamedExpression::toAttribute).toList());
    }

    @Override
    public Option<Object> maxRows() {
        return child.maxRows();
    }

    @Override
    public Seq<LogicalPlan> children() {
        return seq(List.of(child));
    }

    @Override
    public LogicalPlan withNewChildrenInternal(IndexedSeq<LogicalPlan> children) {
        return new SheafBatch(calls, columns, children.head());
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
}
