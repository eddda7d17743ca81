package dev.sheaf.spark.properties;

import static dev.sheaf.spark.Queries.SPARK;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.conformance.Search;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.Utils;

/**
 * The table that the property tests read. A row's shapes fit each other, and differ from row to row.
 *
 * <p>Column {@code a_f64} holds the {@link Role#A} matrices in double precision, {@code a_f64_stack} stacks of them,
 * and so on. {@code broken} is like {@code a_f64}, but malformed unless {@code sound}.
 */
final class RandomTable {
    /** One for all the tests, since Spark compiles its generated code again for each session. */
    static final SparkSession SESSION = SPARK.newSession();

    /** A longer search gets more, to fill more of the operator's windows. */
    static final int ROWS = 630 * (int) Math.min(4, Search.seeds(1).count());

    static final List<ElementType> TYPES = List.of(ElementType.F32, ElementType.F64, ElementType.C64, ElementType.C128);
    static final List<ElementType> STACK_TYPES = List.of(ElementType.F64, ElementType.C64);
    static final RandomTable INSTANCE =
            new RandomTable(Search.random(Search.seeds(1).min().orElseThrow()));

    private static final String DERIVED = """
            *, nullif(id % 7, 6) AS key, id % 9 <> 4 AND a_f64 IS NOT NULL AS sound, repeat('x', int(id % 40)) AS note,
            named_struct('rows', a_f64.rows + if(id % 18 = 4, -100, 0), 'cols', a_f64.cols, 'values',
                if(id % 18 = 13, array_append(slice(a_f64.values, 2, 99), NULL), a_f64.values)) AS broken,
            la_to_array(a_f64) AS nested, la_to_mllib(a_f64) AS mllib, la_unstack(a_f64_stack) AS matrices,
            la_pack(a_f64) AS packed, la_pack(square_c64_stack) AS packed_stack""";

    private final Map<String, List<Cell>> cells = new LinkedHashMap<>();
    private final Dataset<Row> rows;
    private final Dataset<Row> cached;
    private final String parquet;

    /** What a column is for, where a is m×n. */
    enum Role {
        A,
        /** m×r. */
        B,
        /** m×m. */
        SQUARE,
        /** m×1. */
        VECTOR;

        String column(ElementType type, boolean stacked) {
            return (this + "_" + type + (stacked ? "_stack" : "")).toLowerCase(Locale.ROOT);
        }
    }

    private record Sizes(int m, int n, int r) {
        Shape of(Role role) {
            return new Shape(
                    m,
                    switch (role) {
                        case A -> n;
                        case B -> r;
                        case SQUARE -> m;
                        case VECTOR -> 1;
                    });
        }
    }

    private RandomTable(Random random) {
        List<Sizes> sizes = drawSizes(random);
        List<List<Integer>> choices = List.of(List.of(0), List.of(1), List.of(1), List.of(3), List.of(2, 1));
        List<List<Integer>> dims =
                Stream.generate(() -> Search.pick(random, choices)).limit(ROWS).toList();
        StructType schema = StructType.fromDDL("id bigint");
        for (boolean stacked : List.of(false, true)) {
            for (ElementType type : stacked ? STACK_TYPES : TYPES) {
                for (Role role : Role.values()) {
                    schema = schema.add(role.column(type, stacked), Cell.schema(type, stacked));
                    cells.put(
                            role.column(type, stacked),
                            IntStream.range(0, ROWS)
                                    .mapToObj(id -> random.nextInt(30) == 0
                                            ? null
                                            : Cell.draw(
                                                    type,
                                                    stacked ? dims.get(id) : List.of(),
                                                    sizes.get(id).of(role),
                                                    random))
                                    .toList());
                }
            }
        }
        SESSION.conf().set("spark.sheaf.device", "cpu");
        SESSION.createDataFrame(IntStream.range(0, ROWS).mapToObj(this::row).toList(), schema)
                .createOrReplaceTempView("drawn");
        rows = SESSION.sql("SELECT " + DERIVED + " FROM drawn").coalesce(1).localCheckpoint();
        parquet = new File(Utils.createTempDir(System.getProperty("java.io.tmpdir"), "sheaf"), "table").toString();
        // Small pages and row groups, so that arrays straddle the first and the file splits at the second.
        rows.write()
                .option("parquet.page.size", 2000)
                .option("parquet.block.size", 1 << 20)
                .parquet(parquet);
        cached = rows.where("id >= 0").cache();
    }

    /** Null for NULL. */
    Cell cell(String column, int id) {
        return cells.get(column).get(id);
    }

    Dataset<Row> from(Layout.Origin origin) {
        return switch (origin) {
            case ROWS -> rows;
            case CACHE -> cached;
            case PARQUET -> SESSION.read().schema(rows.schema()).parquet(parquet);
        };
    }

    /** Runs of one shape, from a single row to more than a SIMD vector has lanes. */
    private static List<Sizes> drawSizes(Random random) {
        List<Sizes> choices = new ArrayList<>(List.of(new Sizes(0, 3, 2), new Sizes(3, 0, 0), new Sizes(8, 8, 1)));
        while (choices.size() < 7) {
            choices.add(new Sizes(random.nextInt(1, 10), random.nextInt(1, 10), random.nextInt(1, 4)));
        }
        List<Sizes> sizes = new ArrayList<>();
        while (sizes.size() < ROWS) {
            sizes.addAll(Collections.nCopies(1 + random.nextInt(1 << random.nextInt(7)), Search.pick(random, choices)));
        }
        sizes.set(9 * random.nextInt(ROWS / 9), new Sizes(40, 21, 2));
        return sizes;
    }

    private Row row(int id) {
        Stream<Row> matrices = cells.values().stream()
                .map(column -> column.get(id) == null ? null : column.get(id).toRow());
        return RowFactory.create(Stream.concat(Stream.of((long) id), matrices).toArray());
    }
}
