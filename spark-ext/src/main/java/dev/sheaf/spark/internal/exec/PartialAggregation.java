package dev.sheaf.spark.internal.exec;

import dev.sheaf.spark.internal.Seqs;
import dev.sheaf.spark.internal.aggregate.Group;
import dev.sheaf.spark.internal.expr.AggregateCall;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.PartitionEvaluator;
import org.apache.spark.PartitionEvaluatorFactory;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.package$;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.collection.AbstractIterator;
import scala.collection.BufferedIterator;

/**
 * Turns a partition's rows into partial states, with at most {@code maxGroups} in memory.
 *
 * <p>When one more group comes, the states so far go out. That suits few groups, and groups whose rows lie together.
 * If the states had only a few rows each, the groups are many and mixed, and the rest of the partition is sorted first.
 * A larger table would be no faster, as each row would miss the cache several times on the way to its state.
 *
 * @param sort sorts the input by the keys, spilling if it must
 */
public record PartialAggregation(List<Expression> keys, List<AggregateCall> calls, SortExec sort, int maxGroups)
        implements PartitionEvaluatorFactory<InternalRow, InternalRow> {

    /** Below this, storing and merging a state costs more than sorting its rows. */
    private static final int MIN_ROWS_PER_STATE = 16;

    @Override
    public PartitionEvaluator<InternalRow, InternalRow> createEvaluator() {
        return (partition, inputs) -> new States(inputs.head().buffered());
    }

    private <E extends Expression> E bind(E expression) {
        return BindReferences.bindReference(expression, package$.MODULE$.AttributeSeq(sort.output()), false);
    }

    private scala.collection.Iterator<InternalRow> sortedByKeys(scala.collection.Iterator<InternalRow> rows) {
        try {
            return sort.createSorter().sort(rows.map(UnsafeRow.class::cast));
        } catch (IOException spillFailure) {
            throw new UncheckedIOException(spillFailure);
        }
    }

    private final class States extends AbstractIterator<InternalRow> {
        private final UnsafeProjection keyOf = UnsafeProjection.create(Seqs.seq(keys), sort.output());
        private final List<AggregateCall> bound =
                calls.stream().map(PartialAggregation.this::bind).toList();
        private final UnsafeProjection toUnsafe = UnsafeProjection.create(Stream.concat(
                        keys.stream().map(Expression::dataType), calls.stream().map(call -> DataTypes.BinaryType))
                .toArray(DataType[]::new));

        private BufferedIterator<InternalRow> rows;
        private boolean sorted;
        private Iterator<Map.Entry<UnsafeRow, Group<?, ?>[]>> finished = Collections.emptyIterator();

        States(BufferedIterator<InternalRow> rows) {
            this.rows = rows;
        }

        @Override
        public boolean hasNext() {
            return finished.hasNext() || rows.hasNext();
        }

        @Override
        public InternalRow next() {
            if (!finished.hasNext()) {
                finished = aggregate().entrySet().iterator();
            }
            Map.Entry<UnsafeRow, Group<?, ?>[]> group = finished.next();
            Object[] states = new Object[bound.size()];
            Arrays.setAll(states, i -> group.getValue()[i].store());
            return toUnsafe.apply(new JoinedRow(group.getKey(), new GenericInternalRow(states)));
        }

        /** Takes rows up to the first for whose group there is no room. */
        private Map<UnsafeRow, Group<?, ?>[]> aggregate() {
            Map<UnsafeRow, Group<?, ?>[]> groups = new LinkedHashMap<>();
            int room = sorted ? 1 : Math.max(1, maxGroups);
            long taken = 0;
            for (; rows.hasNext() && take(rows.head(), groups, room); taken++) {
                rows.next();
            }
            if (!sorted && rows.hasNext() && taken < (long) MIN_ROWS_PER_STATE * groups.size()) {
                rows = sortedByKeys(rows).buffered();
                sorted = true;
            }
            return groups;
        }

        private boolean take(InternalRow row, Map<UnsafeRow, Group<?, ?>[]> groups, int room) {
            UnsafeRow key = keyOf.apply(row);
            Group<?, ?>[] group = groups.get(key);
            if (group == null) {
                if (groups.size() == room) {
                    return false;
                }
                group = bound.stream()
                        .map(AggregateCall::createAggregationBuffer)
                        .toArray(Group<?, ?>[]::new);
                groups.put(key.copy(), group);
            }
            for (int i = 0; i < group.length; i++) {
                bound.get(i).update(group[i], row);
            }
            return true;
        }
    }
}
