package dev.sheaf.spark.internal.expr;

import dev.sheaf.spark.internal.Seqs;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;

/** A call that is cheap enough to compute a row at a time. */
public final class RowCall extends Call {
    private static final long serialVersionUID = 1;

    private final boolean constant;

    public RowCall(Invocation invocation, Seq<Expression> children, Option<SQLMetric> invalidRows) {
        super(invocation, children, invalidRows);
        this.constant = Seqs.list(children).stream().allMatch(Expression::foldable);
    }

    @Override
    Call copy(Seq<Expression> newChildren, Option<SQLMetric> newInvalidRows) {
        return new RowCall(invocation(), newChildren, newInvalidRows);
    }

    /** {@code VALUES} takes only foldable expressions. */
    @Override
    public boolean foldable() {
        return constant;
    }

    /** A constant ends up in the plan, which is serialised, so it is copied out of its batch. */
    @Override
    public @Nullable Object eval(InternalRow row) {
        Object value = super.eval(row);
        return constant ? InternalRow.copyValue(value) : value;
    }
}
