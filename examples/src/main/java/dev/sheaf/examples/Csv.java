package dev.sheaf.examples;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.regexp_count;
import static org.apache.spark.sql.functions.translate;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StringType;

/** Sets Spark's CSV reader up for a file as people save it: with a title, another separator, or decimal commas. */
final class Csv {
    private static final int HEAD_LINES = 20;
    private static final Predicate<String> NUMBER =
            Pattern.compile("[-+]?[.,]?\\d[\\d.,eE+-]*").asMatchPredicate();

    /** Not a thousands separator, which has three digits after it. */
    private static final Predicate<String> DECIMAL_COMMA =
            Pattern.compile("[-+]?\\d*,(\\d{1,2}|\\d{4,})").asMatchPredicate();

    private Csv() {}

    /** A column that the header leaves blank is named "unnamed: " and its place, as in pandas. */
    static Dataset<Row> read(SparkSession spark, String path) {
        Dataset<String> lines = spark.read().textFile(path).where(col("value").rlike("[^\\s,;|\"]"));
        List<String> head = lines.takeAsList(HEAD_LINES);
        String last = head.isEmpty() ? "" : head.get(head.size() - 1);
        String separator =
                Stream.of("\t", ";", "|").filter(last::contains).findFirst().orElse(",");
        refuseLineBreaksInCells(lines, separator, path);
        List<String> typical = cells(last, separator);
        long numbers = typical.stream().filter(NUMBER).count();
        List<String> headings = head.stream()
                .takeWhile(
                        line -> cells(line, separator).stream().filter(NUMBER).count() <= numbers / 2)
                .toList();
        if (headings.size() == head.size()) {
            throw new IllegalArgumentException(path + " does not start with lines of numbers in UTF-8");
        }
        Dataset<Row> table = spark.read()
                .options(Map.of("sep", separator, "mode", "FAILFAST", "inferSchema", "true"))
                .option("ignoreLeadingWhiteSpace", true)
                .option("ignoreTrailingWhiteSpace", true)
                .csv(lines.where(not(col("value").isInCollection(headings))));

        // The fullest heading, since a title has few cells; and the first of those, since units may follow.
        List<String> header = headings.stream()
                .map(line -> cells(line, separator))
                .max(Comparator.comparingInt(cells -> cells.size() - Collections.frequency(cells, "")))
                .orElse(List.of());
        boolean commas = separator.equals(";")
                || head.stream()
                        .flatMap(line -> cells(line, separator).stream())
                        .anyMatch(DECIMAL_COMMA);
        Column[] columns = new Column[table.columns().length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = col("_c" + i);
            boolean isText = table.schema().apply(i).dataType() instanceof StringType;
            if (commas && isText && i < typical.size() && NUMBER.test(typical.get(i))) {
                // Swapping the marks makes a point fail, since here it would separate thousands.
                columns[i] = translate(columns[i], ",.", ".,").cast("double");
            }
            if (header.size() == columns.length) {
                columns[i] = columns[i].as(header.get(i).isEmpty() ? "unnamed: " + i : header.get(i));
            }
        }
        return table.select(columns);
    }

    /** Lines are parsed one by one, so the halves of such a cell would pass for rows. */
    private static void refuseLineBreaksInCells(Dataset<String> lines, String separator, String path) {
        Column oddQuotes = regexp_count(col("value"), lit("\"")).mod(2).equalTo(1);
        Column endsInsideCell = col("value").rlike("(^|" + Pattern.quote(separator) + ") *\"([^\"]++|\"\")*+$");
        List<String> open = lines.where(oddQuotes.and(endsInsideCell)).takeAsList(1);
        if (!open.isEmpty()) {
            throw new IllegalArgumentException(path + " has a line break inside a quoted cell, after: " + open.get(0));
        }
    }

    /** Splits at the separators that are outside quotes. */
    private static List<String> cells(String line, String separator) {
        return Stream.of(line.split(Pattern.quote(separator) + "(?=(?:[^\"]*+\"[^\"]*+\")*+[^\"]*$)", -1))
                .map(cell -> cell.replace("\"", "").strip())
                .toList();
    }
}
