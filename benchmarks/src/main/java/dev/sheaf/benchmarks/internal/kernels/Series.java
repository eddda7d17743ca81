package dev.sheaf.benchmarks.internal.kernels;

import dev.sheaf.benchmarks.internal.workload.Flops;
import dev.sheaf.benchmarks.internal.workload.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The times of one workload and type over growing sizes, and the cliffs among them. */
record Series(List<Point> points) {
    /** Sheaf is to have at least this share of the speed of the OpenBLAS loop. */
    static final double LEAST_RATIO = 0.9;

    /** A step in size may cost this many times what its arithmetic explains. */
    static final double MOST_EXCESS = 2;

    /** Nanoseconds per matrix. The peer's are NaN where it lacks the workload. */
    record Point(Scenario scenario, double sheaf, double peer) {
        double ratio() {
            return peer / sheaf;
        }

        private double timePerFlop() {
            return sheaf / Flops.of(scenario.workload(), scenario.shape());
        }
    }

    /** A sentence for each size at which Sheaf is slow, and for each step that is steep. */
    List<String> cliffs() {
        List<String> cliffs = new ArrayList<>();
        for (int i = 0; i < points.size(); i++) {
            Point point = points.get(i);
            if (point.ratio() < LEAST_RATIO) {
                cliffs.add(format("%s: %.2fx the OpenBLAS loop", point.scenario(), point.ratio()));
            }
            Point before = points.get(Math.max(0, i - 1));
            double excess = point.timePerFlop() / before.timePerFlop();
            if (excess > MOST_EXCESS) {
                cliffs.add(format(
                        "%s: the step from %s costs %.2fx its arithmetic",
                        point.scenario(), before.scenario().shape(), excess));
            }
        }
        return cliffs;
    }

    /** The ratios, as a row of the table. */
    String row() {
        Scenario first = points.get(0).scenario();
        Stream<String> ratios = points.stream()
                .map(Point::ratio)
                .map(ratio -> Double.isNaN(ratio) ? "-" : format(ratio < 10 ? "%.2f" : "%.0f", ratio));
        return row(Scenario.label(first.workload()), Scenario.label(first.type()), ratios);
    }

    static String row(String op, String type, Stream<?> cells) {
        return format("%-17s %-4s", op, type)
                + cells.map(cell -> format(" %4s", cell)).collect(Collectors.joining());
    }

    private static String format(String template, Object... values) {
        return String.format(Locale.ROOT, template, values);
    }
}
