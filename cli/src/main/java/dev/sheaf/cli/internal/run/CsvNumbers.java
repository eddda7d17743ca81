package dev.sheaf.cli.internal.run;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses one file's numbers, with a decimal point or comma, and refuses a file whose marks could mean two things. */
final class CsvNumbers {
    private static final Pattern NUMBER = Pattern.compile("[-+\u2212]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][-+]?\\d+)?");
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)[-+]?(nan|inf|infinity)");
    private static final Pattern GROUPED = Pattern.compile("[-+]?[1-9]\\d{0,2}([.,' ]\\d{3})+([.,]\\d+)?");

    private final char separator;
    private @Nullable String firstPoint;
    private @Nullable String firstComma;
    private boolean commaIsDecimal;

    CsvNumbers(char separator) {
        this.separator = separator;
    }

    static boolean looksNumeric(String cell) {
        return NUMBER.matcher(cell).matches()
                || NOT_FINITE.matcher(cell).matches()
                || GROUPED.matcher(cell).matches();
    }

    double parse(CsvLines.Line line, int column) {
        String cell = line.cells().get(column);
        if (NUMBER.matcher(cell).matches()) {
            if (cell.indexOf(',') >= 0) {
                firstComma = firstComma == null ? place(line, column) : firstComma;
                commaIsDecimal |= separator == ';' || !GROUPED.matcher(cell).matches();
            } else if (firstPoint == null && cell.indexOf('.') >= 0) {
                firstPoint = place(line, column);
            }
            return Double.parseDouble(cell.replace(',', '.').replace('\u2212', '-'));
        }
        if (NOT_FINITE.matcher(cell).matches()) {
            double infinity = cell.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            return cell.toLowerCase(Locale.ROOT).endsWith("nan") ? Double.NaN : infinity;
        }
        throw new IllegalArgumentException(place(line, column)
                + (looksNumeric(cell) ? " has a thousands separator; save the file without" : " is not a number")
                + (line.number() == 1 ? "; if that line is a header, add --header" : ""));
    }

    void checkUnambiguous() {
        if (firstComma != null && firstPoint != null) {
            throw new IllegalArgumentException(firstComma + " has a comma and " + firstPoint
                    + " has a point; save the file with one decimal mark and no thousands separator");
        }
        if (firstComma != null && !commaIsDecimal) {
            throw new IllegalArgumentException(
                    firstComma
                            + " may have a decimal comma or a thousands separator; save the file with decimal points and neither");
        }
    }

    private static String place(CsvLines.Line line, int column) {
        return "'" + line.cells().get(column) + "' in line " + line.number() + ", column " + (column + 1) + ",";
    }
}
