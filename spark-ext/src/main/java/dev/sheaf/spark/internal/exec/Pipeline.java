package dev.sheaf.spark.internal.exec;

import static dev.sheaf.spark.internal.Seqs.seq;

import dev.sheaf.spark.internal.expr.Call;
import dev.sheaf.spark.internal.expr.KernelCall;
import dev.sheaf.spark.internal.expr.Parts;
import dev.sheaf.spark.internal.expr.ResultOf;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.PartitionEvaluator;
import org.apache.spark.PartitionEvaluatorFactory;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Nondeterministic;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.metric.SQLMetric;

/**
 * The batch operator's work on one partition: a {@link Stage} for each call, and then the output columns. A later call
 * reads an earlier one's matrices straight from its batch.
 */
public record Pipeline(List<Attribute> input, List<Expression> calls, List<Expression> columns, Metrics metrics)
        implements PartitionEvaluatorFactory<InternalRow, InternalRow> {

    @Override
    public PartitionEvaluator<InternalRow, InternalRow> createEvaluator() {
        return (partition, inputs) -> run(partition, inputs.head());
    }

    private scala.collection.Iterator<InternalRow> run(int partition, scala.collection.Iterator<InternalRow> rows) {
        Source source = new Source(rows, calls.size(), UnsafeProjection.create(seq(keptAfterFirstCall())));
        Iterator<Frame> frames = source;
        for (int i = 0; i < calls.size(); i++) {
            KernelCall call = (KernelCall) bind(calls.get(i), partition);
            frames = isConstant(calls.get(i))
                    ? new ConstantStage(frames, call, i, metrics.counter())
                    : new Stage(frames, call, i, demand(i), metrics.counter());
        }
        UnsafeProjection output = UnsafeProjection.create(
                seq(columns.stream().map(column -> bind(column, partition)).toList()));
        output.initialize(partition);
        SQLMetric outputRows = metrics.outputRows();
        return scala.jdk.javaapi.CollectionConverters.asScala(frames).map(frame -> {
            source.show(frame.file());
            outputRows.add(1);
            return output.apply(frame.row());
        });
    }

    private Demand demand(int call) {
        List<Expression> later = calls.subList(call + 1, calls.size());
        Set<String> unread = Parts.unread(
                new ResultOf(call, calls.get(call).dataType()),
                Stream.concat(later.stream(), columns.stream()).toList());
        return new Demand(unread, !later.isEmpty());
    }

    private boolean isConstant(Expression expression) {
        return expression.deterministic()
                && expression.references().isEmpty()
                && !expression.exists(
                        part -> part instanceof ResultOf result && !isConstant(calls.get(result.index())));
    }

    /** The input row, with NULL for the columns that only the first call to wait for a batch reads. */
    private List<Expression> keptAfterFirstCall() {
        List<Expression> later = Stream.concat(
                        calls.stream().dropWhile(this::isConstant).skip(1), columns.stream())
                .toList();
        return input.stream()
                .map(column ->
                        later.stream().anyMatch(reader -> reader.references().contains(column))
                                ? reference(column)
                                : new Literal(null, column.dataType()))
                .toList();
    }

    private Expression bind(Expression unbound, int partition) {
        Expression expression = unbound.mapChildren(child -> bind(child, partition));
        if (expression instanceof Attribute column) {
            return reference(column);
        }
        if (expression instanceof ResultOf result) {
            return result.bind(input.size());
        }
        if (expression instanceof Call call) {
            return call.countingInvalidRowsIn(metrics.invalidRows());
        }
        if (expression instanceof Nondeterministic nondeterministic) {
            nondeterministic.initialize(partition);
        }
        return expression;
    }

    private Expression reference(Attribute column) {
        int ordinal = input.stream().map(Attribute::exprId).toList().indexOf(column.exprId());
        return new BoundReference(ordinal, column.dataType(), input.get(ordinal).nullable());
    }
}
