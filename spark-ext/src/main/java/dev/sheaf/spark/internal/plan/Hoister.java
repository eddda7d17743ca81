package dev.sheaf.spark.internal.plan;

import dev.sheaf.spark.internal.expr.Call;
import dev.sheaf.spark.internal.expr.KernelCall;
import dev.sheaf.spark.internal.expr.Parts;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Replaces the Sheaf calls in a node's expressions by columns, for a plan below to compute. */
final class Hoister {
    private final Columns columns = new Columns();
    private final List<Expression> computed = new ArrayList<>();

    /** Whether an expression has a call that belongs in the operator. */
    static boolean hasWork(Expression expression) {
        return Guards.anyUnguarded(expression, Hoister::needsOperator);
    }

    /** The operator also takes cheap calls that may turn rows into NULL, since it has the metric that counts those. */
    private static boolean needsOperator(Expression expression) {
        return expression instanceof KernelCall
                || (expression instanceof Call call
                        && !call.foldable()
                        && call.invocation().settings().nullOnInvalid());
    }

    Columns columns() {
        return columns;
    }

    /** Hoists the calls that always run, and then lets guarded copies of them use their results. */
    List<Expression> hoistAll(List<? extends Expression> expressions) {
        List<Expression> hoisted = expressions.stream().map(this::hoist).toList();
        return hoisted.stream().map(this::reuse).toList();
    }

    /** Hoists the calls that always run. The fields read from a result go with it, so no others are copied out. */
    Expression hoist(Expression expression) {
        if (Parts.whole(expression) instanceof Call && hasWork(expression)) {
            Guards.forEachUnguarded(expression, part -> {
                if (part instanceof KernelCall) {
                    computed.add(part);
                }
            });
            return columns.add(expression);
        }
        return expression.mapChildren(child -> Guards.alwaysRuns(expression, child) ? hoist(child) : child);
    }

    /** Replaces calls that are computed anyway, wherever they stand. */
    Expression reuse(Expression expression) {
        return Parts.whole(expression) instanceof KernelCall call
                        && computed.stream().anyMatch(call::semanticEquals)
                ? columns.add(expression)
                : expression.mapChildren(this::reuse);
    }
}
