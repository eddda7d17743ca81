package dev.sheaf.examples;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.exists;
import static org.apache.spark.sql.functions.from_csv;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.raise_error;
import static org.apache.spark.sql.functions.when;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Reads a CSV file with one flattened image on each line, after any title and header.
 *
 * <p>The pixels are the first columns, leaving out those that the header calls a label, an id or nothing at all.
 */
final class PixelCsv {
    private static final int HEAD_LINES = 20;
    private static final List<String> SEPARATORS = List.of("\t", ";", "|", ",");
    private static final Pattern NOT_A_PIXEL = Pattern.compile("(?i)|label|class|target|digit|id|index|unnamed: 0");
    private static final Pattern NUMBER = Pattern.compile("[-+]?[.,]?\\d[\\d.,eE+-]*");

    private PixelCsv() {}

    /** One array column, {@code pixels}. A line that lacks a pixel fails the job. */
    static Dataset<Row> read(SparkSession spark, String path, int pixels) {
        Dataset<Row> lines = spark.read().text(path).where(col("value").rlike("[^\\s,;|\"]"));
        List<String> head = lines.as(Encoders.STRING()).takeAsList(HEAD_LINES);
        for (int first = 0; first < head.size(); first++) {
            for (String separator : SEPARATORS) {
                List<String> cells = cells(head.get(first), separator);
                if (cells.size() >= pixels
                        && cells.stream().filter(NUMBER.asMatchPredicate()).count() > pixels / 2) {
                    List<String> header = first == 0 ? List.of() : cells(head.get(first - 1), separator);
                    Dataset<Row> images =
                            lines.where(functions.not(col("value").isInCollection(head.subList(0, first))));
                    return parse(images, separator, pixelColumns(header, cells.size(), pixels));
                }
            }
        }
        throw new IllegalArgumentException(
                path + " does not start with lines of " + pixels + " numbers; is the shape right?");
    }

    private static List<String> cells(String line, String separator) {
        return Stream.of(line.split(Pattern.quote(separator), -1))
                .map(cell -> cell.replace("\"", "").strip())
                .toList();
    }

    private static int[] pixelColumns(List<String> header, int width, int pixels) {
        int[] columns = IntStream.range(0, width)
                .filter(i -> header.size() != width
                        || !NOT_A_PIXEL.matcher(header.get(i)).matches())
                .toArray();
        // Without a name to go by, one more column is taken for a label at the end.
        if (columns.length != pixels && columns.length != pixels + 1) {
            throw new IllegalArgumentException(
                    "the lines hold " + columns.length + " pixels, but the shape needs " + pixels);
        }
        return Arrays.copyOf(columns, pixels);
    }

    private static Dataset<Row> parse(Dataset<Row> lines, String separator, int[] columns) {
        StructType texts = new StructType();
        for (int i = 0; i <= columns[columns.length - 1]; i++) {
            texts = texts.add("c" + i, DataTypes.StringType);
        }
        Column cells = functions.array(
                IntStream.of(columns).mapToObj(i -> col("cells.c" + i)).toArray(Column[]::new));
        String decimalMark = separator.equals(",") ? "." : ",";
        Column numbers = functions.transform(
                cells, cell -> functions.translate(cell, decimalMark, ".").try_cast("double"));
        Column complaint = concat(lit("a pixel is missing or is not a number in the line: "), col("value"));
        return lines.withColumn(
                        "cells",
                        from_csv(
                                col("value"),
                                lit(texts.toDDL()),
                                Map.of("sep", separator, "ignoreLeadingWhiteSpace", "true")))
                .withColumn("numbers", numbers)
                .select(when(exists(col("numbers"), Column::isNull), raise_error(complaint))
                        .otherwise(col("numbers"))
                        .as("pixels"));
    }
}
