package dev.sheaf.benchmarks.internal.kernels;

import dev.sheaf.benchmarks.internal.Report;
import dev.sheaf.benchmarks.internal.workload.Accuracy;
import dev.sheaf.benchmarks.internal.workload.Scenario;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.gpu.GpuBackend;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Times Sheaf on a GPU: with the data on the device, as its peers are timed, and from heap to heap. */
record GpuBench(GpuBackend gpu, Report report) {
    /** It does not watch for the JIT, which the threads that copy would pass for. A second is ample. */
    private static final Race RACE = new Race(Duration.ofSeconds(1), System::nanoTime, () -> false);

    /** Many times the L2 cache, and enough matrices to fill the GPU several times over. */
    private static final long RESIDENT_BYTES = 1 << 29;

    /** Enough for the pipeline to reach its pace. */
    private static final long STREAMED_BYTES = 1 << 26;

    /** cuSOLVER takes one matrix at a time, so more of them only take longer. */
    private static final int LARGE_SIDE = 256;

    private static final int RUNS = 7;
    private static final String ON_DEVICE = "sheaf-on-device";
    private static final String WITH_TRANSFERS = "sheaf-with-transfers";

    void run(List<Scenario> scenarios, PrintWriter out, PrintWriter progress) {
        progress.println("Sheaf runs on " + gpu);
        progress.flush();
        if (report == Report.TABLE) {
            out.println("Nanoseconds per matrix");
            out.printf("%-17s %-4s %9s %16s %16s%n", "op", "type", "shape", "on the device", "with transfers");
        }
        for (Scenario scenario : scenarios) {
            if (!gpu.supports(scenario.problem())) {
                progress.println("The GPU does not take " + scenario);
                progress.flush();
                continue;
            }
            double resident = onDevice(scenario);
            double streamed = withTransfers(scenario);
            if (report == Report.TABLE) {
                String op = Scenario.label(scenario.workload());
                String row = "%-17s %-4s %9s %,16.3f %,16.0f%n";
                out.printf(Locale.ROOT, row, op, Scenario.label(scenario.type()), scenario.shape(), resident, streamed);
            } else {
                report.lines(scenario, List.of(), Map.of(ON_DEVICE, resident)).forEach(out::println);
                report.lines(scenario, List.of(), Map.of(WITH_TRANSFERS, streamed))
                        .forEach(out::println);
            }
            out.flush();
        }
    }

    /** The median run, by the device's clock. */
    private double onDevice(Scenario scenario) {
        List<Batch> arguments =
                scenario.arguments(scenario.shape().min() > LARGE_SIDE ? STREAMED_BYTES : RESIDENT_BYTES);
        Result result = new Result(scenario.problem(), arguments.get(0).count());
        List<Duration> times =
                gpu.timeOnDevice(arguments, result, RUNS).stream().sorted().toList();
        Accuracy.check(ON_DEVICE, scenario, arguments, result);
        return (double) times.get(RUNS / 2).toNanos() / result.count();
    }

    private double withTransfers(Scenario scenario) {
        Map<String, Double> times = RACE.run(scenario, scenario.arguments(STREAMED_BYTES), Map.of(WITH_TRANSFERS, gpu));
        return Objects.requireNonNull(times.get(WITH_TRANSFERS));
    }
}
