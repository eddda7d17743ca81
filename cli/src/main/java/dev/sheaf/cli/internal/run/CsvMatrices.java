package dev.sheaf.cli.internal.run;

import dev.sheaf.kernels.Shape;
import dev.sheaf.spark.internal.source.NpyHeader;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a CSV file into a NumPy stack, a line at a time: one matrix, or with a shape one matrix for each line. */
final class CsvMatrices {
    private static final Pattern LABEL = Pattern.compile("(?i)|label|class|target|id|index|name|unnamed: 0");
    private static final Pattern MISSING = Pattern.compile("(?i)|-+|\\?|n/?a|null|none|#.*");

    private final CsvNumbers numbers;
    private final @Nullable Shape shape;

    private CsvMatrices(CsvNumbers numbers, @Nullable Shape shape) {
        this.numbers = numbers;
        this.shape = shape;
    }

    /** With {@code header}, the first line that is as wide as the data is a header, even if it holds numbers. */
    static void toNpy(Path csv, @Nullable Shape shape, boolean header, Path npy) throws IOException {
        try (CsvLines lines = CsvLines.open(csv)) {
            long[] dims;
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(npy))) {
                out.write(NpyHeader.encode("<f8"));
                dims = new CsvMatrices(new CsvNumbers(lines.separator()), shape).copy(lines, header, out);
            }
            Files.write(npy, NpyHeader.encode("<f8", dims), StandardOpenOption.WRITE);
        } catch (IllegalArgumentException fault) {
            throw new IllegalArgumentException(csv + ": " + fault.getMessage(), fault);
        }
    }

    private long[] copy(CsvLines lines, boolean header, OutputStream out) throws IOException {
        List<String> names = List.of();
        boolean headerDue = header;
        CsvLines.Line line = lines.next();
        for (; line != null && (headerDue || isHeading(line.cells(), lines.typicalWidth())); line = lines.next()) {
            names = line.cells();
            headerDue &= names.size() != lines.typicalWidth();
        }
        if (line == null) {
            throw new IllegalArgumentException("it holds no line of numbers");
        }
        CsvLines.Line first = line;
        int[] columns = dataColumns(names, first);
        ByteBuffer row = ByteBuffer.allocate(columns.length * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        long count = 0;
        for (; line != null; line = lines.next(), count++) {
            if (line.cells().size() != first.cells().size()) {
                throw new IllegalArgumentException("line %d has %d values, but line %d has %d"
                        .formatted(
                                line.number(),
                                line.cells().size(),
                                first.number(),
                                first.cells().size()));
            }
            for (int i = 0; i < columns.length; i++) {
                row.putDouble(i * Double.BYTES, numbers.parse(line, columns[i]));
            }
            out.write(row.array());
        }
        numbers.checkUnambiguous();
        return shape == null ? new long[] {count, columns.length} : new long[] {count, shape.rows(), shape.cols()};
    }

    /** A title or header. A line of the data's width with both numbers and text is data, and will be refused. */
    private static boolean isHeading(List<String> cells, int width) {
        boolean anyNumber = cells.stream().anyMatch(CsvNumbers::looksNumeric);
        boolean anyText = cells.stream()
                .anyMatch(cell ->
                        !CsvNumbers.looksNumeric(cell) && !MISSING.matcher(cell).matches());
        boolean numberedByPandas = cells.size() > 1
                && IntStream.range(0, cells.size())
                        .allMatch(i -> cells.get(i).equals(i == 0 ? "" : String.valueOf(i - 1)));
        return numberedByPandas || (anyText && (!anyNumber || cells.size() != width));
    }

    /** All columns but those that the header calls labels, and that cannot be data. */
    private int[] dataColumns(List<String> names, CsvLines.Line first) {
        List<String> cells = first.cells();
        if (names.size() > cells.size() && names.size() <= first.width()) {
            throw new IllegalArgumentException(
                    "line %d has no value under '%s'".formatted(first.number(), names.get(cells.size())));
        }
        boolean tooWide = shape != null && cells.size() > shape.size();
        IntPredicate isLabel = i -> names.size() == cells.size()
                && LABEL.matcher(names.get(i)).matches()
                && (tooWide || (i == 0 && names.get(i).isEmpty()) || !CsvNumbers.looksNumeric(cells.get(i)));
        int[] columns =
                IntStream.range(0, cells.size()).filter(isLabel.negate()).toArray();
        if (shape != null && columns.length != shape.size()) {
            throw new IllegalArgumentException("line %d has %d values, but a %s matrix needs %d"
                    .formatted(first.number(), columns.length, shape, shape.size()));
        }
        IntStream.range(0, cells.size())
                .filter(isLabel)
                .forEach(i -> System.err.println(
                        "sheaf: skipping column " + (i + 1) + ", '" + names.get(i) + "', as a label"));
        return columns;
    }
}
