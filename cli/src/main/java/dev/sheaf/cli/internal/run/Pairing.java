package dev.sheaf.cli.internal.run;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.element_at;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.monotonically_increasing_id;
import static org.apache.spark.sql.functions.spark_partition_id;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Lines up the matrices of several files: the i-th goes with the i-th, and a file's only matrix with all. */
final class Pairing {
    /** A monotonically increasing id holds the row's place in its partition in this many bits. */
    private static final int ROW_BITS = 33;

    private record Numbered(Dataset<Row> rows, long count) {}

    private Pairing() {}

    static String column(int file) {
        return "argument" + file;
    }

    /** A {@code position} and a {@link #column} for each file, in order. */
    static Dataset<Row> of(List<Dataset<Row>> tables, List<InputFile> files) {
        List<Dataset<Row>> named = IntStream.range(0, tables.size())
                .mapToObj(i -> tables.get(i).withColumnRenamed(InputFile.MATRIX, column(i)))
                .toList();
        if (named.size() == 1 && isNumbered(named.get(0))) {
            return named.get(0);
        }
        List<Numbered> numbered = named.stream()
                .map(rows -> isNumbered(rows) ? new Numbered(rows, rows.count()) : number(rows))
                .toList();
        Numbered main =
                numbered.stream().filter(table -> table.count != 1).findFirst().orElse(numbered.get(0));
        Dataset<Row> pairs = main.rows;
        for (int i = 0; i < numbered.size(); i++) {
            Numbered other = numbered.get(i);
            if (other == main) {
                continue;
            }
            if (other.count == 1) {
                pairs = pairs.crossJoin(broadcast(other.rows.select(column(i))));
            } else if (other.count == main.count) {
                pairs = pairs.join(other.rows.select(FileJob.POSITION, column(i)), FileJob.POSITION)
                        .orderBy(FileJob.POSITION);
            } else {
                throw new IllegalArgumentException(
                        "%s holds %d matrices and %s holds %d, but they need the same number, or one"
                                .formatted(
                                        files.get(numbered.indexOf(main)).path(),
                                        main.count,
                                        files.get(i).path(),
                                        other.count));
            }
        }
        return pairs;
    }

    private static boolean isNumbered(Dataset<Row> rows) {
        return List.of(rows.columns()).contains(FileJob.POSITION);
    }

    /** This takes a pass over the rows. */
    private static Numbered number(Dataset<Row> rows) {
        List<Row> sizes = rows.groupBy(spark_partition_id()).count().collectAsList();
        long[] starts = new long
                [2 + sizes.stream().mapToInt(size -> size.getInt(0)).max().orElse(0)];
        sizes.forEach(size -> starts[size.getInt(0) + 1] = size.getLong(1));
        Arrays.parallelPrefix(starts, Long::sum);
        Column position = element_at(lit(starts), spark_partition_id().plus(1))
                .plus(monotonically_increasing_id().bitwiseAND((1L << ROW_BITS) - 1));
        return new Numbered(rows.withColumn(FileJob.POSITION, position), starts[starts.length - 1]);
    }
}
