package dev.sheaf.benchmarks.internal;

import dev.sheaf.benchmarks.internal.page.Bars;
import dev.sheaf.benchmarks.internal.page.Figures;
import dev.sheaf.benchmarks.internal.page.Ink;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One line of {@code --format json}. */
record Time(String op, String type, String shape, String impl, double nsPerMatrix) {
    /** A group of bars for each heat, in which each peer says how it compares with Sheaf. */
    static Bars plot(List<Time> times) {
        Bars bars = new Bars();
        Map<String, List<Time>> heats = times.stream()
                .collect(Collectors.groupingBy(
                        time -> time.op + " " + time.type + " " + time.shape, LinkedHashMap::new, Collectors.toList()));
        heats.forEach((heat, own) -> {
            double sheaf = own.stream()
                    .filter(time -> time.impl.equals(Report.SHEAF))
                    .mapToDouble(Time::nsPerMatrix)
                    .findFirst()
                    .orElse(Double.NaN);
            bars.group(
                    heat + ", ns per matrix",
                    own.stream().map(time -> time.bar(sheaf)).toList());
        });
        return bars;
    }

    private Bars.Bar bar(double sheaf) {
        String figure = Figures.of(nsPerMatrix);
        if (impl.startsWith(Report.SHEAF)) {
            return new Bars.Bar(impl, nsPerMatrix, figure, Ink.MAIN);
        }
        if (impl.equals(JobReport.SCAN) || impl.equals(JobReport.KERNEL) || Double.isNaN(sheaf)) {
            return new Bars.Bar(impl, nsPerMatrix, figure, Ink.FAINT);
        }
        return new Bars.Bar(impl, nsPerMatrix, figure + " (" + Figures.ratio(nsPerMatrix / sheaf) + ")", Ink.OTHER);
    }
}
