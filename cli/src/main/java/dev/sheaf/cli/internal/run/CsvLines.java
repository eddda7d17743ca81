package dev.sheaf.cli.internal.run;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lines of a CSV file that hold something, as cells, split at the separator that the file uses. */
final class CsvLines implements Closeable {
    private static final int SAMPLE_LINES = 25;

    /** The comma comes after the others, since beside one of them it is a decimal mark. */
    private static final String SEPARATORS = "\t;|, ";

    private final BufferedReader reader;
    private final char separator;
    private final CsvParser parser;
    private final int typicalWidth;
    private long number;

    /**
     * @param number counts from 1, as an editor does
     * @param cells without the empty ones that spreadsheets leave at the end
     * @param width with those
     */
    record Line(long number, List<String> cells, int width) {}

    private CsvLines(BufferedReader reader, List<String> sample) {
        this.reader = reader;
        // The last line with a digit stands for the data, since titles and headers come first.
        String typical = sample.stream()
                .filter(line -> line.chars().anyMatch(Character::isDigit))
                .reduce((earlier, later) -> later)
                .orElse("");
        this.separator = (char) SEPARATORS
                .chars()
                .filter(candidate -> typical.strip().indexOf(candidate) >= 0)
                .findFirst()
                .orElse(',');
        CsvParserSettings settings = new CsvParserSettings();
        settings.getFormat().setDelimiter(separator);
        settings.setCommentProcessingEnabled(false);
        settings.setMaxCharsPerColumn(-1);
        settings.setMaxColumns(sample.stream().mapToInt(String::length).max().orElse(0) + 1024);
        settings.setNullValue("");
        settings.setEmptyValue("");
        this.parser = new CsvParser(settings);
        this.typicalWidth = split(typical).cells().size();
    }

    static CsvLines open(Path file) throws IOException {
        List<String> sample;
        try (BufferedReader head = reader(file)) {
            sample = head.lines()
                    .filter(line -> !isBlankOrComment(line))
                    .limit(SAMPLE_LINES)
                    .toList();
        }
        if (sample.stream().anyMatch(line -> line.contains("\0"))) {
            throw new IllegalArgumentException("it is not UTF-8 text; save it as UTF-8");
        }
        return new CsvLines(reader(file), sample);
    }

    char separator() {
        return separator;
    }

    /** The number of cells in a line of data. */
    int typicalWidth() {
        return typicalWidth;
    }

    /** The next line, or null at the end. */
    @Nullable
    Line next() throws IOException {
        for (String text; (text = reader.readLine()) != null; ) {
            number++;
            Line line = split(isBlankOrComment(text) ? "" : text);
            if (!line.cells().isEmpty()) {
                return line;
            }
        }
        return null;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    private Line split(String text) {
        String[] cells;
        try {
            cells = parser.parseLine(separator == ' ' ? text.strip().replaceAll(" +", " ") : text);
        } catch (com.univocity.parsers.common.TextParsingException e) {
            throw new IllegalArgumentException("line " + number + " has far more values than the first lines", e);
        }
        List<String> kept = Stream.of(cells == null ? new String[0] : cells)
                .map(cell -> cell.replace('\u00A0', ' ').strip())
                .collect(Collectors.toCollection(ArrayList::new));
        int width = kept.size();
        while (!kept.isEmpty() && kept.get(kept.size() - 1).isEmpty()) {
            kept.remove(kept.size() - 1);
        }
        return new Line(number, kept, width);
    }

    /** NumPy's savetxt writes its header as "# ...", where a spreadsheet's error, such as #N/A, has no space. */
    private static boolean isBlankOrComment(String line) {
        return line.isBlank() || line.startsWith("# ") || line.equals("#");
    }

    private static BufferedReader reader(Path file) throws IOException {
        return new BufferedReader(new InputStreamReader(
                org.apache.commons.io.input.BOMInputStream.builder()
                        .setPath(file)
                        .get(),
                StandardCharsets.UTF_8));
    }
}
