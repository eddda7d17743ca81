package dev.sheaf.spark.internal.expr;

import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Unevaluable;
import org.apache.spark.sql.execution.metric.SQLMetric;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * A call that backends compute, and that the optimizer lifts into the batch operator.
 *
 * <p>{@link Unevaluable} is only a marker here: it keeps Spark from computing {@code VALUES} and local data on the
 * driver. A call that cannot be lifted still evaluates, as a batch of one.
 */
public final class KernelCall extends Call implements Unevaluable {
    private static final long serialVersionUID = 1;

    public KernelCall(Invocation invocation, Seq<Expression> children, Option<SQLMetric> invalidRows) {
        super(invocation, children, invalidRows);
    }

    @Override
    Call copy(Seq<Expression> newChildren, Option<SQLMetric> newInvalidRows) {
        return new KernelCall(invocation(), newChildren, newInvalidRows);
    }

    /** From Spark 4.2 on, this keeps a filter on the result from being pushed down as a second copy of the call. */
    @Override
    public boolean expensive() {
        return true;
    }
}
