package dev.sheaf.spark.internal.plan;

import static dev.sheaf.spark.internal.Seqs.list;
import static dev.sheaf.spark.internal.Seqs.seq;

import dev.sheaf.spark.internal.expr.AggregateCall;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Partial$;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.ObjectHashAggregateExec;

/** Speeds up the GROUP BY of Sheaf's aggregates. Neither step changes what it computes, and either may be left out. */
final class AggregatePlans {
    private AggregatePlans() {}

    /**
     * Moves arguments such as {@code array(x1, x2)} into a projection below. There they are generated code, where an
     * aggregate would interpret them and box each number.
     */
    static LogicalPlan projectArguments(Aggregate aggregate) {
        Columns arguments = new Columns();
        LogicalPlan projected = aggregate.mapExpressions(output -> project(output, arguments));
        return arguments.aliases().isEmpty()
                ? aggregate
                : Plans.withChild(projected, arguments.over(aggregate.child(), list(projected.expressions())));
    }

    /** Spark's own plan with a {@link PartialAggregateExec} as its first stage, or none where that does not fit. */
    static List<SparkPlan> plan(Aggregate aggregate) {
        if (aggregate.isStreaming()
                || !list(aggregate.expressions()).stream()
                        .anyMatch(output -> output.exists(AggregateCall.class::isInstance))) {
            return List.of();
        }
        List<SparkPlan> plans = list(
                SparkSession.active().sessionState().planner().Aggregation().apply(aggregate));
        if (plans.size() == 1
                && plans.get(0) instanceof ObjectHashAggregateExec last
                && last.child() instanceof ObjectHashAggregateExec first
                && isReplaceable(first)) {
            List<AggregateCall> calls = list(first.aggregateExpressions()).stream()
                    .map(call -> (AggregateCall) call.aggregateFunction())
                    .toList();
            SparkPlan partial = new PartialAggregateExec(
                    seq(Plans.expressions(first.groupingExpressions())), seq(calls), first.output(), first.child());
            return List.of(last.withNewChildren(seq(List.of(partial))));
        }
        return List.of();
    }

    private static Expression project(Expression expression, Columns arguments) {
        if (expression instanceof AggregateExpression aggregate
                && aggregate.filter().isDefined()) {
            return expression;
        }
        return expression instanceof AggregateCall
                ? expression.mapChildren(argument ->
                        argument instanceof Attribute || argument.foldable() ? argument : arguments.add(argument))
                : expression.mapChildren(child -> project(child, arguments));
    }

    private static boolean isReplaceable(ObjectHashAggregateExec stage) {
        List<Expression> keys = Plans.expressions(stage.groupingExpressions());
        return !keys.isEmpty()
                && keys.stream().allMatch(key -> RowOrdering.isOrderable(key.dataType()))
                && list(stage.aggregateExpressions()).stream()
                        .allMatch(call -> call.aggregateFunction() instanceof AggregateCall
                                && call.mode() == Partial$.MODULE$
                                && call.filter().isEmpty());
    }
}
