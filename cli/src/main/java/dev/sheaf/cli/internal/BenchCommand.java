package dev.sheaf.cli.internal;

import dev.sheaf.benchmarks.internal.KernelBench;
import picocli.CommandLine.Command;

/** {@code sheaf bench}, which groups the benchmarks. */
@Command(
        name = "bench",
        description = "Times Sheaf beside its peers.",
        subcommands = {KernelBench.class, DeviceBench.class})
final class BenchCommand {}
