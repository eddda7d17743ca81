package dev.sheaf.benchmarks.internal.page;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;

/** Shares of an ideal, at evenly spaced steps, joined by a line. */
public final class Curve {
    private static final int TOP = 48;
    private static final int BOTTOM = 168;
    private static final double LEFT = 13;
    private static final double WIDTH = 85;

    private Curve() {}

    public static Markup plot(String title, Map<String, Double> shares) {
        double most = shares.values().stream().reduce(1.0, Math::max);
        DoubleUnaryOperator y = share -> BOTTOM - (BOTTOM - TOP) * share / most;
        Svg svg = new Svg();
        svg.title(14, title);
        for (double share : new double[] {0, 0.5, 1}) {
            svg.line(LEFT, y.applyAsDouble(share), LEFT + WIDTH, y.applyAsDouble(share), Ink.FAINT);
            svg.text(LEFT - 1.5, y.applyAsDouble(share), "end", share == 1 ? "ideal" : Figures.percent(share));
        }
        List<String> steps = List.copyOf(shares.keySet());
        List<Double> values = List.copyOf(shares.values());
        double gap = WIDTH / steps.size();
        for (int i = 0; i < steps.size(); i++) {
            double x = LEFT + (i + 0.5) * gap;
            double height = y.applyAsDouble(values.get(i));
            if (i > 0) {
                svg.line(x - gap, y.applyAsDouble(values.get(i - 1)), x, height, Ink.MAIN);
            }
            svg.dot(x, height, Ink.MAIN);
            svg.text(x, height - 14, "middle", Figures.percent(values.get(i)));
            svg.text(x, BOTTOM + 14, "middle", steps.get(i));
        }
        return svg.inline(BOTTOM + 32, title);
    }
}
