package dev.sheaf.benchmarks.internal.page;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;

/** A row of dots for each group of values, on one axis from zero. Those past a limit stand out. */
public final class Strips {
    private static final int ROW = 22;
    private static final double LEFT = 27;
    private static final double WIDTH = 66;

    private Strips() {}

    /** @param outliers what the values past the limit are called */
    public static Markup plot(String title, Map<String, List<Double>> groups, double limit, String outliers) {
        double most = groups.values().stream().flatMap(List::stream).reduce(1.3 * limit, Math::max);
        DoubleUnaryOperator x = value -> LEFT + WIDTH * value / most;
        Svg svg = new Svg();
        svg.title(14, title);
        int y = 14;
        for (Map.Entry<String, List<Double>> group : groups.entrySet()) {
            y += ROW;
            svg.text(LEFT - 1.5, y, "end", group.getKey());
            svg.line(LEFT, y, LEFT + WIDTH, y, Ink.FAINT);
            for (double value : group.getValue()) {
                svg.dot(x.applyAsDouble(value), y, value > limit ? Ink.OTHER : Ink.MAIN);
            }
        }
        svg.line(LEFT, 26, LEFT, y + 10, Ink.FAINT);
        svg.text(LEFT, y + ROW, "middle", "0");
        svg.line(x.applyAsDouble(limit), 26, x.applyAsDouble(limit), y + 10, Ink.OTHER);
        svg.text(x.applyAsDouble(limit), y + ROW, "middle", outliers + " > " + Figures.of(limit));
        return svg.inline(y + 2 * ROW, title);
    }
}
