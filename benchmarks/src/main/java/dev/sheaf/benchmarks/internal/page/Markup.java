package dev.sheaf.benchmarks.internal.page;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** A piece of HTML or SVG. */
public record Markup(String source) {
    /** Fills in a format string. Numbers and other markup go in as they are, a list in order, and all else as text. */
    static Markup of(String template, Object... values) {
        return new Markup(String.format(
                Locale.ROOT, template, Stream.of(values).map(Markup::safe).toArray()));
    }

    private static Object safe(Object value) {
        if (value instanceof Markup markup) {
            return markup.source;
        }
        if (value instanceof List<?> list) {
            return list.stream().map(item -> safe(item).toString()).collect(Collectors.joining());
        }
        return value instanceof Number ? value : StringEscapeUtils.escapeXml10(value.toString());
    }
}
