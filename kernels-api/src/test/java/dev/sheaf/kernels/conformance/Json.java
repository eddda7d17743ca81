package dev.sheaf.kernels.conformance;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads the suite's own data. A test jar passes on no dependencies, so a library would burden every backend. */
record Json(Object value) {
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|[\\[\\]{}]|[^\\s\\[\\]{},:\"]+");

    /** Parses well-formed JSON that has no escapes in its strings. */
    static Json parse(String text) {
        Iterator<String> tokens =
                TOKEN.matcher(text).results().map(MatchResult::group).iterator();
        return parse(tokens.next(), tokens);
    }

    Json get(String key) {
        return (Json) ((Map<?, ?>) value).get(key);
    }

    List<Json> items() {
        return ((List<?>) value).stream().map(Json.class::cast).toList();
    }

    String text() {
        return (String) value;
    }

    int integer() {
        return (int) number();
    }

    /** NaN for null. */
    double number() {
        return text().equals("null") ? Double.NaN : Double.parseDouble(text());
    }

    /** The numbers at any depth, in order. */
    double[] numbers() {
        return value instanceof List
                ? items().stream()
                        .flatMapToDouble(item -> Arrays.stream(item.numbers()))
                        .toArray()
                : new double[] {number()};
    }

    private static Json parse(String token, Iterator<String> tokens) {
        if (token.equals("[")) {
            List<Json> items = new ArrayList<>();
            for (String next = tokens.next(); !next.equals("]"); next = tokens.next()) {
                items.add(parse(next, tokens));
            }
            return new Json(items);
        }
        if (token.equals("{")) {
            Map<String, Json> fields = new HashMap<>();
            for (String key = tokens.next(); !key.equals("}"); key = tokens.next()) {
                fields.put(key.replace("\"", ""), parse(tokens.next(), tokens));
            }
            return new Json(fields);
        }
        return new Json(token.replace("\"", ""));
    }
}
