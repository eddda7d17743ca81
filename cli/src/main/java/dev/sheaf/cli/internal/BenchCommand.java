package dev.sheaf.cli.internal;

import dev.sheaf.benchmarks.internal.ClusterBench;
import dev.sheaf.benchmarks.internal.KernelBench;
import dev.sheaf.benchmarks.internal.PlotCommand;
import dev.sheaf.benchmarks.internal.SparkBench;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sheaf bench}, which groups the benchmarks. */
@Command(
        name = "bench",
        description = "Times Sheaf beside its peers.",
        subcommands = {KernelBench.class, DeviceBench.class, PlotCommand.class})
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
}
