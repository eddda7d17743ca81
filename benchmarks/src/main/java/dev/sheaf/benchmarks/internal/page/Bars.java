package dev.sheaf.benchmarks.internal.page;

import java.util.ArrayList;
import java.util.List;

/** Groups of horizontal bars. Each group has a scale of its own, from zero. */
public final class Bars {
    private static final int ROW = 22;
    private static final double LEFT = 27;
    private static final double WIDTH = 40;

    /** @param figure the text after the bar */
    public record Bar(String label, double value, String figure, Ink ink) {}

    private final Svg svg = new Svg();
    private final List<String> description = new ArrayList<>();
    private int height;

    public Bars group(String title, List<Bar> bars) {
        double longest = bars.stream().mapToDouble(Bar::value).max().orElse(1);
        svg.title(height + 14, title);
        description.add(title);
        height += 14;
        for (Bar bar : bars) {
            height += ROW;
            double width = WIDTH * bar.value() / longest;
            svg.text(LEFT - 1.5, height, "end", bar.label());
            svg.bar(LEFT, height, width, bar.ink());
            svg.text(LEFT + width + 1.5, height, "start", bar.figure());
            description.add(bar.label() + ": " + bar.figure());
        }
        height += ROW;
        return this;
    }

    public Markup svg() {
        return svg.inline(height, String.join("; ", description));
    }

    public Markup document() {
        return Svg.document(svg(), height);
    }
}
