package dev.sheaf.spark.internal.plan;

import static dev.sheaf.spark.internal.Seqs.list;
import static dev.sheaf.spark.internal.Seqs.seq;

import dev.sheaf.spark.internal.expr.KernelCall;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.BaseEvalPython;
import org.apache.spark.sql.catalyst.plans.logical.Expand;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Subquery;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.catalyst.rules.Rule;
import scala.collection.immutable.Seq;

/**
 * Moves Sheaf's calls into the batch operator. Every other node hands its calls to a projection below it, and each
 * projection then gets a {@link SheafBatch}.
 *
 * <p>It runs after all of Spark's own rules, so that pruning and pushdown see ordinary expressions.
 */
public final class LiftCalls extends Rule<LogicalPlan> {
    public static final Rule<LogicalPlan> INSTANCE = new LiftCalls();

    private LiftCalls() {}

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        // A correlated subquery is about to become a join, and will come by again as part of that.
        if (plan instanceof Subquery subquery && subquery.correlated()) {
            return plan;
        }
        LogicalPlan lifted = liftAll(InvalidGroups.count(plan));
        RowByRowWarnings.check(lifted);
        return lifted;
    }

    private static LogicalPlan liftAll(LogicalPlan plan) {
        LogicalPlan lifted = lift(plan);
        return lifted == plan ? plan.mapChildren(LiftCalls::liftAll) : liftAll(lifted);
    }

    /** One step toward the operator, or the same node if it has none to take. */
    private static LogicalPlan lift(LogicalPlan node) {
        LogicalPlan pruned = FieldPruning.apply(node);
        if (pruned != node) {
            return pruned;
        }
        if (node instanceof Project project) {
            return liftProject(project);
        }
        if (node instanceof Aggregate aggregate) {
            return hasWork(aggregate) ? liftAggregate(aggregate) : AggregateArguments.project(aggregate);
        }
        if (node instanceof GlobalLimit limit) {
            return keepTopK(limit);
        }
        return handsCallsDown(node) ? new Project(Plans.named(list(node.output())), node) : node;
    }

    /** Whether a node has calls for new columns below it, which a projection above must then hide. */
    private static boolean handsCallsDown(LogicalPlan node) {
        boolean runsEveryExpression = node instanceof Filter
                || node instanceof Generate
                || node instanceof Sort
                || node instanceof Window
                || node instanceof Expand
                || node instanceof BaseEvalPython;
        return runsEveryExpression && hasWork(node);
    }

    private static boolean hasWork(LogicalPlan node) {
        Stream<Expression> expressions = node instanceof Filter filter
                ? Plans.conjuncts(filter.condition()).stream()
                : list(node.expressions()).stream();
        return expressions.anyMatch(Hoister::hasWork);
    }

    private static LogicalPlan liftProject(Project project) {
        if (handsCallsDown(project.child())) {
            return project.child() instanceof Filter filter
                    ? liftFilter(Plans.expressions(project.projectList()), filter)
                    : Plans.withChild(project, liftBelow(project.child()));
        }
        if (!hasWork(project)) {
            return project;
        }
        if (project.child() instanceof Project pruning
                && pruning.outputSet().subsetOf(pruning.child().outputSet())) {
            return new Project(project.projectList(), pruning.child());
        }
        return BatchBuilder.build(project);
    }

    /** Conjuncts without calls stay below, where they reach the scan. The projection reuses the filter's results. */
    private static LogicalPlan liftFilter(List<? extends Expression> projection, Filter filter) {
        List<Expression> below = new ArrayList<>();
        List<Expression> above = new ArrayList<>();
        for (Expression conjunct : Plans.conjuncts(filter.condition())) {
            boolean hasCall = Hoister.hasWork(conjunct) || conjunct.exists(KernelCall.class::isInstance);
            boolean mayGoFirst = !hasCall && (conjunct.deterministic() || above.isEmpty());
            (mayGoFirst ? below : above).add(conjunct);
        }
        Hoister hoister = new Hoister();
        List<Expression> conditions = hoister.hoistAll(above);
        List<Expression> columns = projection.stream().map(hoister::reuse).toList();
        LogicalPlan calls = hoister.columns()
                .over(
                        Plans.filter(below, filter.child()),
                        Stream.concat(conditions.stream(), columns.stream()).toList());
        return new Project(Plans.named(columns), Plans.filter(conditions, calls));
    }

    /** Calls on an aggregate's results move above it; calls in its keys and arguments move below. */
    private static LogicalPlan liftAggregate(Aggregate aggregate) {
        List<Expression> keys = list(aggregate.groupingExpressions());
        Columns results = new Columns();
        List<Expression> outputs = Plans.expressions(aggregate.aggregateExpressions()).stream()
                .map(output -> overResults(output, keys, results))
                .toList();
        if (outputs.stream().anyMatch(Hoister::hasWork)) {
            Seq<NamedExpression> plain = seq(results.after(aggregate.child(), outputs));
            return new Project(
                    Plans.named(outputs),
                    new Aggregate(aggregate.groupingExpressions(), plain, aggregate.child(), aggregate.hint()));
        }
        Hoister hoister = new Hoister();
        LogicalPlan hoisted = aggregate.mapExpressions(hoister::hoist).mapExpressions(hoister::reuse);
        return Plans.withChild(hoisted, hoister.columns().over(aggregate.child(), list(hoisted.expressions())));
    }

    private static Expression overResults(Expression expression, List<Expression> keys, Columns results) {
        if (expression instanceof Attribute) {
            return expression;
        }
        return expression instanceof AggregateExpression || keys.stream().anyMatch(expression::semanticEquals)
                ? results.add(expression)
                : expression.mapChildren(child -> overResults(child, keys, results));
    }

    private static LogicalPlan liftBelow(LogicalPlan node) {
        LogicalPlan child = node.children().head();
        Hoister hoister = new Hoister();
        LogicalPlan hoisted = node.mapExpressions(hoister::hoist).mapExpressions(hoister::reuse);
        LogicalPlan calls = hoister.columns().over(child, list(child.output()));
        if (hoisted instanceof Generate generate) {
            // Or every generated row would carry a copy of the whole value that it came from.
            List<Object> unread = list(generate.unrequiredChildIndex());
            IntStream.range(child.output().size(), calls.output().size()).forEach(unread::add);
            return new Generate(
                    generate.generator(),
                    seq(unread),
                    generate.outer(),
                    generate.qualifier(),
                    generate.generatorOutput(),
                    calls);
        }
        return Plans.withChild(hoisted, calls);
    }

    /** Spark plans a limit over a projection over a sort as a top-k, which an operator between them would undo. */
    private static LogicalPlan keepTopK(GlobalLimit limit) {
        if (limit.child() instanceof LocalLimit local
                && local.child() instanceof Project project
                && project.child() instanceof Sort sort
                && hasWork(project)) {
            return Plans.withChild(project, Plans.withChild(limit, Plans.withChild(local, sort)));
        }
        return limit;
    }
}
