package dev.sheaf.spark.internal.plan;

import static dev.sheaf.spark.internal.Seqs.list;
import static dev.sheaf.spark.internal.Seqs.seq;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import scala.Option;

/** Expressions that are to be computed by a plan below, each under a new name and only once. */
final class Columns {
    private final List<Alias> aliases = new ArrayList<>();

    /** The column that will hold {@code expression}. */
    Expression add(Expression expression) {
        Alias column = aliases.stream()
                .filter(alias -> alias.child().semanticEquals(expression))
                .findFirst()
                .orElse(null);
        if (column == null) {
            column = new Alias(
                    expression, "_sheaf", NamedExpression.newExprId(), seq(List.of()), Option.empty(), seq(List.of()));
            aliases.add(column);
        }
        return column.toAttribute();
    }

    /** An expression with each of these columns put back as what it holds. */
    Expression inline(Expression expression) {
        return aliases.stream()
                .filter(alias -> expression instanceof Attribute column
                        && column.exprId().equals(alias.exprId()))
                .map(Alias::child)
                .findFirst()
                .orElseGet(() -> expression.mapChildren(this::inline));
    }

    List<Alias> aliases() {
        return aliases;
    }

    /** Those columns of {@code child} that {@code readers} read, then the new ones. */
    List<NamedExpression> after(LogicalPlan child, List<? extends Expression> readers) {
        Stream<Attribute> kept = list(child.output()).stream().filter(column -> readers.stream()
                .anyMatch(reader -> reader.references().contains(column)));
        return Stream.<NamedExpression>concat(kept, aliases.stream()).toList();
    }

    /** {@link #after} as a plan. */
    LogicalPlan over(LogicalPlan child, List<? extends Expression> readers) {
        List<NamedExpression> columns = after(child, readers);
        return columns.equals(list(child.output())) ? child : new Project(seq(columns), child);
    }
}
