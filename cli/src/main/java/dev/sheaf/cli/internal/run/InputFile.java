package dev.sheaf.cli.internal.run;

import static dev.sheaf.spark.Functions.la_matrix;
import static dev.sheaf.spark.Functions.la_unstack;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.explode_outer;

import dev.sheaf.kernels.Shape;
import dev.sheaf.spark.internal.value.MatrixReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * A file of matrices, as the command line names it: {@code PATH}, or {@code PATH:PART} for one array of an npz archive
 * or one column of a Parquet file.
 *
 * @param shape the shape of each line of a CSV file, or of each flat array in a Parquet column
 */
record InputFile(
        Path path,
        @Nullable String part,
        String format,
        @Nullable Shape shape,
        boolean header) {
    static final String MATRIX = "matrix";

    private static final Pattern SHAPE = Pattern.compile("([1-9]\\d{0,8})[xX]([1-9]\\d{0,8})");

    static InputFile of(String argument, @Nullable Shape shape, boolean header) {
        int colon = argument.lastIndexOf(':');
        boolean hasPart = colon > 0 && !Files.exists(Path.of(argument));
        Path path = Path.of(hasPart ? argument.substring(0, colon) : argument);
        if (!Files.exists(path)) {
            throw new IllegalArgumentException("there is no file " + argument);
        }
        String format = formatOf(path);
        if (hasPart && !Set.of("npz", "parquet").contains(format)) {
            throw new IllegalArgumentException("only npz and Parquet files have named parts, not " + path);
        }
        return new InputFile(path, hasPart ? argument.substring(colon + 1) : null, format, shape, header);
    }

    /** The shapes of {@code --shape}, which go to the files in order; a file without one gets null. */
    static List<@Nullable Shape> shapes(@Nullable String shapes, int files) {
        String[] texts = shapes == null ? new String[0] : shapes.split(",", -1);
        if (texts.length > files) {
            throw new IllegalArgumentException("--shape " + shapes + " has more shapes than there are files");
        }
        List<@Nullable Shape> parsed = new ArrayList<>(Collections.nCopies(files, null));
        for (int i = 0; i < texts.length; i++) {
            Matcher size = SHAPE.matcher(texts[i]);
            if (size.matches()) {
                parsed.set(i, new Shape(Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2))));
            } else if (!texts[i].equals("-")) {
                throw new IllegalArgumentException("--shape must be ROWSxCOLS, such as 8x8, not " + texts[i]);
            }
        }
        return parsed;
    }

    /**
     * A row for each matrix, in the file's order: {@code matrix}, {@code position} where the file is one stack, and
     * {@code name} where it is a whole archive.
     */
    Dataset<Row> read(SparkSession spark, Path scratch) throws IOException {
        if (format.equals("csv")) {
            Path npy = Files.createTempFile(scratch, "csv", ".npy");
            CsvMatrices.toNpy(path, shape, header, npy);
            return load(spark.read().format("npy"), npy).select(FileJob.POSITION, MATRIX);
        }
        if (format.equals("parquet")) {
            return fromParquet(load(spark.read().format(format), path));
        }
        if (shape != null) {
            throw new IllegalArgumentException(path + " knows its own shape; --shape is for CSV and Parquet");
        }
        DataFrameReader reader = spark.read().format(format);
        Dataset<Row> rows = load(part == null ? reader : reader.option("name", part), path);
        return rows.select(format.equals("npz") && part == null ? FileJob.NAME : FileJob.POSITION, MATRIX);
    }

    private Dataset<Row> fromParquet(Dataset<Row> table) {
        List<String> candidates = Stream.of(table.schema().fields())
                .filter(field -> MatrixReader.of(field.dataType()).isPresent())
                .map(StructField::name)
                .toList();
        if (part == null ? candidates.size() != 1 : !candidates.contains(part)) {
            throw new IllegalArgumentException(
                    candidates.isEmpty()
                            ? path + " has no column of matrices, only "
                                    + table.schema().simpleString()
                            : path + " has matrices in the columns " + candidates + "; pick one as " + path + ":"
                                    + candidates.get(0));
        }
        // Spark reads the largest files first.
        Dataset<Row> ordered = table.inputFiles().length == 1
                ? table
                : table.orderBy(
                        table.metadataColumn("_metadata").getField("file_path"),
                        table.metadataColumn("_metadata").getField("row_index"));
        Column column =
                col("`" + Objects.requireNonNullElse(part, candidates.get(0)).replace("`", "``") + "`");
        Column matrices = shape == null ? column : la_matrix(column, shape.rows(), shape.cols());
        return ordered.select(explode_outer(la_unstack(matrices)).as(MATRIX));
    }

    /** Spark would take a name such as {@code a[1].npy} for a pattern. */
    private static Dataset<Row> load(DataFrameReader reader, Path file) {
        return reader.option("__globPaths__", false).load("file:" + file.toAbsolutePath());
    }

    private static String formatOf(Path path) {
        String name = path.toAbsolutePath().normalize().getFileName().toString().toLowerCase(Locale.ROOT);
        if (Files.isDirectory(path)) {
            return "parquet";
        }
        return switch (name.replaceFirst("\\.mtx\\.gz$", ".mtx").replaceFirst(".*\\.", "")) {
            case "npy" -> "npy";
            case "npz" -> "npz";
            case "mtx" -> "mtx";
            case "parquet" -> "parquet";
            case "csv", "tsv", "txt" -> "csv";
            default ->
                throw new IllegalArgumentException(
                        path + " must end in .npy, .npz, .mtx, .mtx.gz, .parquet, .csv, .tsv or .txt");
        };
    }
}
