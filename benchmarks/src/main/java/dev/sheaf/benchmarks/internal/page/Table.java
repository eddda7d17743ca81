package dev.sheaf.benchmarks.internal.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Columns of names followed by columns of figures, for a terminal or a page. */
public final class Table {
    private final int names;
    private final List<List<String>> rows = new ArrayList<>();

    public Table(List<String> names, List<String> figures) {
        this.names = names.size();
        rows.add(Stream.concat(names.stream(), figures.stream()).toList());
    }

    public void row(Object... cells) {
        rows.add(Stream.of(cells).map(Table::format).toList());
    }

    public boolean isEmpty() {
        return rows.size() == 1;
    }

    public List<String> text() {
        String format = IntStream.range(0, rows.get(0).size())
                .mapToObj(column -> (column < names ? "%-" : "%") + width(column) + "s")
                .collect(Collectors.joining("  "));
        return rows.stream()
                .map(row -> String.format(Locale.ROOT, format, row.toArray()).stripTrailing())
                .toList();
    }

    Markup markup() {
        return Markup.of(
                "<div class=\"table\" tabindex=\"0\"><table><thead>%s</thead><tbody>%s</tbody></table></div>",
                markup(rows.get(0), "th"),
                rows.stream().skip(1).map(row -> markup(row, "td")).toList());
    }

    private Markup markup(List<String> row, String tag) {
        List<Markup> cells = IntStream.range(0, row.size())
                .mapToObj(column -> Markup.of(
                        column < names ? "<%1$s>%2$s</%1$s>" : "<%1$s class=\"figure\">%2$s</%1$s>",
                        tag,
                        row.get(column)))
                .toList();
        return Markup.of("<tr>%s</tr>\n", cells);
    }

    private int width(int column) {
        return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
    }

    private static String format(Object cell) {
        if (cell instanceof Double value) {
            return Figures.of(value);
        }
        return cell instanceof Number count ? String.format(Locale.ROOT, "%,d", count.longValue()) : cell.toString();
    }
}
