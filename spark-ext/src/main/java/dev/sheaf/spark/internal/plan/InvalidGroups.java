package dev.sheaf.spark.internal.plan;

import static dev.sheaf.spark.internal.Seqs.list;

import dev.sheaf.spark.internal.expr.AggregateCall;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.util.LongAccumulator;

/** Counts the results of aggregates that {@code onInvalid=null} makes NULL. Spark's operators have no metric for them. */
final class InvalidGroups {
    private static final String NAME = "Sheaf: invalid groups made NULL";

    private InvalidGroups() {}

    /** Gives a plan's aggregates one accumulator, so that calls that were equal stay so. */
    static LogicalPlan count(LogicalPlan plan) {
        if (!plan.exists(node -> calls(list(node.expressions())).anyMatch(InvalidGroups::needsCounter))) {
            return plan;
        }
        return count(plan, SparkSession.active().sparkContext().longAccumulator(NAME));
    }

    /** The count so far in these operators. */
    static long total(Stream<SparkPlan> operators) {
        return operators
                .flatMap(operator -> calls(list(operator.expressions())))
                .flatMap(call -> list(call.invalidGroups().toList()).stream())
                .distinct()
                .mapToLong(LongAccumulator::sum)
                .sum();
    }

    private static LogicalPlan count(LogicalPlan node, LongAccumulator counter) {
        return node.mapChildren(child -> count(child, counter)).mapExpressions(part -> count(part, counter));
    }

    private static Expression count(Expression expression, LongAccumulator counter) {
        return expression instanceof AggregateCall call && needsCounter(call)
                ? call.countingInvalidGroupsIn(counter)
                : expression.mapChildren(child -> count(child, counter));
    }

    private static boolean needsCounter(AggregateCall call) {
        return call.invocation().settings().nullOnInvalid()
                && call.invalidGroups().isEmpty();
    }

    private static Stream<AggregateCall> calls(List<Expression> expressions) {
        return expressions.stream()
                .flatMap(part -> part instanceof AggregateCall call ? Stream.of(call) : calls(list(part.children())));
    }
}
