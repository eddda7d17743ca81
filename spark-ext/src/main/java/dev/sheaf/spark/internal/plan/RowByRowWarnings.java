package dev.sheaf.spark.internal.plan;

import static dev.sheaf.spark.internal.Seqs.list;

import dev.sheaf.spark.Sheaf;
import dev.sheaf.spark.internal.expr.KernelCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the user, once, of each function that is left outside the batch operator, and why. */
final class RowByRowWarnings {
    private static final Logger LOG = LoggerFactory.getLogger(Sheaf.class);
    private static final Set<String> GIVEN = ConcurrentHashMap.newKeySet();

    private RowByRowWarnings() {}

    static void check(LogicalPlan plan) {
        for (String warning : warnings(plan)) {
            if (GIVEN.add(warning)) {
                LOG.warn(warning);
            }
        }
    }

    static List<String> warnings(LogicalPlan node) {
        List<String> warnings = new ArrayList<>();
        String reason = "in a " + node.nodeName() + "; compute it in a SELECT of its own";
        for (Expression expression : list(node.expressions())) {
            boolean lifted = node instanceof SheafBatch batch && batch.calls().contains(expression);
            for (Expression part : lifted ? list(expression.children()) : List.of(expression)) {
                collect(part, reason, warnings);
            }
        }
        list(node.children()).forEach(child -> warnings.addAll(warnings(child)));
        return warnings;
    }

    private static void collect(Expression expression, String reason, List<String> warnings) {
        if (expression instanceof KernelCall call) {
            warnings.add(call.prettyName() + " runs one row at a time, which is slower, because it is " + reason + ".");
        }
        for (Expression child : list(expression.children())) {
            collect(child, Guards.alwaysRuns(expression, child) ? reason : guard(expression, child), warnings);
        }
    }

    private static String guard(Expression parent, Expression child) {
        if (child instanceof LambdaFunction) {
            return "inside a lambda; pass it a stack instead (see la_stack)";
        }
        String guard = parent instanceof AggregateExpression ? "FILTER" : parent.nodeName();
        return "guarded by " + guard + "; guard its argument instead, since NULL gives NULL";
    }
}
