package dev.sheaf.cli.internal;

import dev.sheaf.benchmarks.internal.cluster.ClusterBench;
import dev.sheaf.benchmarks.internal.jobs.DeviceBench;
import dev.sheaf.benchmarks.internal.jobs.SparkBench;
import dev.sheaf.benchmarks.internal.kernels.KernelBench;
import dev.sheaf.benchmarks.internal.kernels.PlotCommand;
import dev.sheaf.benchmarks.internal.kernels.SweepBench;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sheaf bench}, which groups the benchmarks. */
@Command(
        name = "bench",
        description = "Times Sheaf beside its peers.",
        subcommands = {KernelBench.class, SweepBench.class, PlotCommand.class})
final class BenchCommand {
    @Command(
            name = "spark",
            description =
                    "Times whole jobs from Parquet: Sheaf, a Breeze UDF, NumPy through mapInArrow, and the scan alone.")
    void spark(@Mixin SparkBench bench, @Mixin SparkOptions options) throws IOException, InterruptedException {
        options.requireOneJvm("bench spark");
        bench.run(() -> options.start(SparkBench.DEFAULTS));
    }

    @Command(name = "cluster", description = "Measures each executor's and device's rate, scaling and stragglers.")
    void cluster(@Mixin ClusterBench bench, @Mixin SparkOptions options) throws IOException, InterruptedException {
        bench.run(() ->
                options.start(ClusterBench.DEFAULTS, Main.home().resolve("benchmarks/target/sheaf-benchmarks.jar")));
    }

    @Command(
            name = "devices",
            description =
                    "Times one Spark job on all the CPU cores, and with the GPU. It reads cached matrices and builds"
                            + " every field of the result.")
    void devices(@Mixin DeviceBench bench, @Mixin SparkOptions options) throws IOException {
        bench.run(() -> options.start(Map.of()));
    }
}
