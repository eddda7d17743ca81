package dev.sheaf.spark.internal.expr;

import dev.sheaf.spark.internal.Cancellation;
import dev.sheaf.spark.internal.catalogue.Body;
import dev.sheaf.spark.internal.catalogue.CallSite;
import dev.sheaf.spark.internal.exec.Batcher;
import dev.sheaf.spark.internal.exec.Demand;
import dev.sheaf.spark.internal.value.InvalidValue;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Applies one call to the values of its columns, by the rules for NULL and for invalid rows. */
public final class Evaluator implements Serializable {
    private static final long serialVersionUID = 1;

    private final Invocation invocation;
    private final List<CallSite.ColumnInfo> columns;
    private final Option<SQLMetric> invalidRows;
    private transient @Nullable Body body;

    Evaluator(Invocation invocation, List<CallSite.ColumnInfo> columns, Option<SQLMetric> invalidRows) {
        this.invocation = invocation;
        this.columns = columns;
        this.invalidRows = invalidRows;
    }

    Body body() {
        if (body == null) {
            body = invocation.bind(columns);
        }
        return body;
    }

    /** One row's result, now. Generated code calls this. */
    public @Nullable Object apply(Object[] values) {
        if (body() instanceof Body.PerRow perRow) {
            Cancellation.check();
            return guarded(values, perRow.function());
        }
        return applyAlone(values, Batcher.Listener.NONE);
    }

    /** Runs one row as a batch of its own. */
    public @Nullable Object applyAlone(Object[] values, Batcher.Listener listener) {
        Batcher batcher = newBatcher(Demand.EVERYTHING, listener);
        Batcher.Ticket ticket = submit(values, batcher);
        batcher.run();
        return ticket == null ? null : ticket.value();
    }

    public Batcher newBatcher(Demand demand, Batcher.Listener listener) {
        return new Batcher(batched().operation(), batched().writer(), invocation.settings(), demand, listener);
    }

    /** Adds one row to the batcher. There is no ticket if its result is NULL. */
    public Batcher.@Nullable Ticket submit(Object[] values, Batcher batcher) {
        return guarded(values, row -> batcher.add(batched().read(row)));
    }

    private Body.Batched batched() {
        return (Body.Batched) body();
    }

    private <T> @Nullable T guarded(Object[] values, Function<Object[], @Nullable T> function) {
        for (Object value : values) {
            if (value == null) {
                return null;
            }
        }
        try {
            return function.apply(values);
        } catch (InvalidValue fault) {
            invocation.raiseUnlessNull(fault);
            if (invalidRows.isDefined()) {
                invalidRows.get().add(1);
            }
            return null;
        }
    }
}
