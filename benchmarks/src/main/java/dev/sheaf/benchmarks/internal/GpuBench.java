package dev.sheaf.benchmarks.internal;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.gpu.GpuBackend;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Times Sheaf on a GPU: with the data on the device, as its peers are timed, and from heap to heap on one thread. */
record GpuBench(GpuBackend gpu, Race race, Report report) {
    /** Nothing here waits for the JIT, so this is ample. */
    static final Duration BUDGET = Duration.ofMillis(200);

    /** Many times the L2 cache, and enough matrices to fill the GPU several times over. */
    private static final long RESIDENT_BYTES = 1 << 29;

    /** Enough for the pipeline to reach its pace. */
    private static final long STREAMED_BYTES = 1 << 26;

    /** cuSOLVER takes one matrix at a time, so more of them only take longer. */
    private static final int LARGE_SIDE = 256;

    private static final int RUNS = 7;
    private static final String ON_DEVICE = "sheaf-on-device";
    private static final String WITH_TRANSFERS = "sheaf-with-transfers";

    void run(List<Heat> heats, PrintWriter out, PrintWriter progress) {
        progress.println("Sheaf runs on " + gpu);
        progress.flush();
        if (report == Report.TABLE) {
            out.println("Nanoseconds per matrix");
            out.printf("%-17s %-4s %9s %16s %16s%n", "op", "type", "shape", "on the device", "with transfers");
        }
        for (Heat heat : heats) {
            if (!gpu.supports(heat.problem())) {
                progress.println("The GPU does not take " + heat);
                progress.flush();
                continue;
            }
            double resident = onDevice(heat);
            double streamed = withTransfers(heat);
            if (report == Report.TABLE) {
                String op = Heat.label(heat.workload());
                String row = "%-17s %-4s %9s %,16.3f %,16.0f%n";
                out.printf(Locale.ROOT, row, op, Heat.label(heat.type()), heat.shape(), resident, streamed);
            } else {
                report.lines(heat, List.of(), Map.of(ON_DEVICE, resident)).forEach(out::println);
                report.lines(heat, List.of(), Map.of(WITH_TRANSFERS, streamed)).forEach(out::println);
            }
            out.flush();
        }
    }

    /** The median run, by the device's clock. */
    private double onDevice(Heat heat) {
        List<Batch> arguments = heat.arguments(heat.shape().min() > LARGE_SIDE ? STREAMED_BYTES : RESIDENT_BYTES);
        Result result = new Result(heat.problem(), arguments.get(0).count());
        List<Duration> times =
                gpu.timeOnDevice(arguments, result, RUNS).stream().sorted().toList();
        Accuracy.check(ON_DEVICE, heat, arguments, result);
        return (double) times.get(RUNS / 2).toNanos() / result.count();
    }

    private double withTransfers(Heat heat) {
        Map<String, Double> times = race.run(heat, heat.arguments(STREAMED_BYTES), Map.of(WITH_TRANSFERS, gpu));
        return Objects.requireNonNull(times.get(WITH_TRANSFERS));
    }
}
