package dev.sheaf.spark.internal.plan;

import static dev.sheaf.spark.internal.Seqs.seq;

import dev.sheaf.spark.internal.expr.Call;
import dev.sheaf.spark.internal.expr.KernelCall;
import dev.sheaf.spark.internal.expr.ResultOf;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/** Turns a projection with Sheaf calls into that projection over a {@link SheafBatch}. */
final class BatchBuilder {
    /** Each call as the query wrote it, and as the operator runs it. */
    private final List<Expression> written = new ArrayList<>();

    private final List<Expression> calls = new ArrayList<>();

    /** Arguments that are left to Spark, whose generated code computes them together with the scan. */
    private final Columns inputs = new Columns();

    private BatchBuilder() {}

    static LogicalPlan build(Project project) {
        Hoister hoister = new Hoister();
        List<Expression> above = hoister.hoistAll(Plans.expressions(project.projectList()));
        BatchBuilder builder = new BatchBuilder();
        boolean onlyRenames = above.stream().allMatch(output -> passesOnOrNamesResult(output, project));
        List<Expression> outputs = onlyRenames
                ? above.stream().map(hoister.columns()::inline).toList()
                : Plans.expressions(seq(hoister.columns().after(project.child(), above)));
        List<Expression> columns = outputs.stream()
                .map(column -> column.mapChildren(builder::inside))
                .toList();
        LogicalPlan below = builder.inputs.over(
                project.child(),
                Stream.concat(builder.calls.stream(), columns.stream()).toList());
        LogicalPlan batch = new SheafBatch(seq(builder.calls), Plans.named(columns), below);
        // A projection that computes nothing would still copy every result.
        return onlyRenames ? batch : new Project(Plans.named(above), batch);
    }

    /** A new name for one of the child's columns is left to Spark, which knows what that does to a partitioning. */
    private static boolean passesOnOrNamesResult(Expression output, Project project) {
        return output instanceof Attribute
                || (output instanceof Alias alias
                        && alias.child() instanceof Attribute column
                        && !project.child().outputSet().contains(column));
    }

    /** An expression that always runs, as the operator evaluates it. */
    private Expression inside(Expression expression) {
        if (expression instanceof KernelCall call) {
            return resultOf(call).orElseGet(() -> addCall(call));
        }
        if (expression instanceof Attribute || expression.foldable()) {
            return expression;
        }
        if (expression instanceof Call || Hoister.hasWork(expression)) {
            return expression.mapChildren(child -> Guards.alwaysRuns(expression, child) ? inside(child) : reuse(child));
        }
        return inputs.add(expression);
    }

    private Expression reuse(Expression guarded) {
        return resultOf(guarded).orElseGet(() -> guarded.mapChildren(this::reuse));
    }

    private Expression addCall(KernelCall call) {
        Expression lifted = call.mapChildren(this::inside);
        written.add(call);
        calls.add(lifted);
        return new ResultOf(calls.size() - 1, call.dataType());
    }

    private Optional<Expression> resultOf(Expression call) {
        return IntStream.range(0, written.size())
                .filter(i -> written.get(i).semanticEquals(call))
                .<Expression>mapToObj(i -> new ResultOf(i, call.dataType()))
                .findFirst();
    }
}
