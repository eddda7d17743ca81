package dev.sheaf.spark.internal.driver;

import dev.sheaf.kernels.Batch;
import dev.sheaf.spark.LocalStack;
import dev.sheaf.spark.internal.value.ColumnTypes;
import dev.sheaf.spark.internal.value.Entries;
import dev.sheaf.spark.internal.value.SizeLimit;
import dev.sheaf.spark.internal.value.Stack;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Cuts the driver's stacks into rows, and spreads those over partitions. */
public final class StackSplitter {
    private static final String POSITION = "position";

    /** About one batch, so that a row neither starves the kernels nor strains a shuffle or a file. */
    private static final long ROW_BYTES = 256 << 10;

    /** A partition travels inside its task, and Spark refuses tasks over 128 MiB. */
    private static final long PARTITION_BYTES = 32 << 20;

    private final SortedMap<String, Batch> stacks = new TreeMap<>();
    private final int count;
    private final long matrixBytes;
    private final long rowBytes;

    public StackSplitter(Map<String, LocalStack> columns) {
        columns.forEach((name, stack) -> stacks.put(name, stack.batch()));
        if (stacks.isEmpty() || stacks.keySet().stream().anyMatch(POSITION::equalsIgnoreCase)) {
            throw new IllegalArgumentException(
                    "give at least one stack, and name none '" + POSITION + "'; got " + stacks.keySet());
        }
        int[] counts = stacks.values().stream()
                .mapToInt(Batch::count)
                .filter(n -> n != 1)
                .distinct()
                .toArray();
        if (counts.length > 1) {
            throw new IllegalArgumentException("stacks must hold the same number of matrices, or one; got " + stacks);
        }
        count = counts.length == 0 ? 1 : counts[0];
        matrixBytes = SizeLimit.SLOT_BYTES + bytesPerMatrix(batch -> batch.count() == count);
        // Every row has a copy of a stack of one, so rows grow until the copies at most double the data.
        rowBytes = Math.max(ROW_BYTES, bytesPerMatrix(batch -> batch.count() != count));
    }

    public int defaultPartitions(SparkSession spark) {
        return Math.max(spark.sparkContext().defaultParallelism(), ceilDiv(count * matrixBytes, PARTITION_BYTES));
    }

    public Dataset<Row> toDataset(SparkSession spark, int partitions) {
        if (partitions < 1) {
            throw new IllegalArgumentException("partitions must be at least 1, not " + partitions);
        }
        long pieces = Math.min(count, (long) partitions * ceilDiv(count * matrixBytes, partitions * rowBytes));
        List<Row> rows = LongStream.range(0, pieces)
                .mapToObj(piece -> row((int) (piece * count / pieces), (int) ((piece + 1) * count / pieces)))
                .toList();
        StructType schema = new StructType().add(POSITION, DataTypes.LongType, false);
        for (Map.Entry<String, Batch> stack : stacks.entrySet()) {
            schema = schema.add(
                    stack.getKey(), ColumnTypes.matrix(stack.getValue().type(), true), false);
        }
        return spark.createDataFrame(
                JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(rows, partitions), schema);
    }

    private long bytesPerMatrix(Predicate<Batch> counted) {
        return stacks.values().stream()
                .filter(counted)
                .mapToLong(batch -> batch.shape().size() * batch.type().bytes())
                .sum();
    }

    private Row row(int from, int to) {
        Stream<Row> pieces = stacks.values().stream()
                .map(batch -> batch.count() == count ? piece(batch, from, to - from) : piece(batch, 0, 1));
        return RowFactory.create(Stream.concat(Stream.of((long) from), pieces).toArray());
    }

    private static Row piece(Batch batch, int from, int matrices) {
        Stack piece = new Stack(new int[] {matrices}, batch, from);
        List<Object> fields = new ArrayList<>(
                List.of(piece.dims(), batch.shape().rows(), batch.shape().cols()));
        for (int part = 0; part < batch.type().parts(); part++) {
            Batch parts = Batch.allocate(batch.type().real(), batch.shape(), matrices);
            Entries.copyPart(batch, piece.firstEntry(), part, parts, 0, Entries.REAL, piece.entries());
            fields.add(parts.array());
        }
        return RowFactory.create(fields.toArray());
    }

    private static int ceilDiv(long dividend, long divisor) {
        return (int) ((dividend + divisor - 1) / divisor);
    }
}
