package dev.sheaf.spark.internal.plan;

import static dev.sheaf.spark.internal.Seqs.list;

import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.ConditionalExpression;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.TryEval;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;

/** Which parts of an expression run for every row. Only those may be computed ahead of time. */
final class Guards {
    private Guards() {}

    /** Whether {@code child} runs whenever {@code parent} does, and its errors are the parent's. */
    static boolean alwaysRuns(Expression parent, Expression child) {
        if (parent instanceof ConditionalExpression conditional) {
            return list(conditional.alwaysEvaluatedInputs()).contains(child);
        }
        if (parent instanceof And || parent instanceof Or || parent instanceof In) {
            return parent.children().head().equals(child);
        }
        if (parent instanceof AggregateExpression aggregate
                && aggregate.filter().isDefined()) {
            return aggregate.filter().contains(child);
        }
        return !(child instanceof LambdaFunction || parent instanceof TryEval);
    }

    /** Whether a part that always runs meets the test. */
    static boolean anyUnguarded(Expression expression, java.util.function.Predicate<Expression> test) {
        return test.test(expression)
                || list(expression.children()).stream()
                        .anyMatch(child -> alwaysRuns(expression, child) && anyUnguarded(child, test));
    }

    /** Visits the parts that always run, parents first. */
    static void forEachUnguarded(Expression expression, Consumer<Expression> visitor) {
        visitor.accept(expression);
        for (Expression child : list(expression.children())) {
            if (alwaysRuns(expression, child)) {
                forEachUnguarded(child, visitor);
            }
        }
    }
}
