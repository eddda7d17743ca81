package dev.sheaf.spark.internal.driver;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.types.DataType;
import scala.Option;

/** Brings a column to the driver as Java objects, one for each matrix. */
public final class ResultCollector {
    private ResultCollector() {}

    /** {@code query} has one column. */
    public static <T> List<T> collect(Dataset<Row> query, Class<T> type) {
        DataType column = query.schema().fields()[0].dataType();
        Function<Object, List<?>> decoder = type.isRecord()
                ? RecordDecoder.of(column, type)::decode
                : FieldDecoders.of(column, type, false, "the column");
        QueryExecution execution = query.queryExecution();
        // Internal rows, since Row would box every number.
        InternalRow[] rows = SQLExecution.withNewExecutionId(execution, Option.apply("collect"), () -> execution
                .executedPlan()
                .executeCollect());
        List<T> results = new ArrayList<>();
        for (InternalRow row : rows) {
            if (row.isNullAt(0)) {
                results.add(null);
            } else {
                decoder.apply(row.get(0, column)).forEach(result -> results.add(type.cast(result)));
            }
        }
        return results;
    }
}
