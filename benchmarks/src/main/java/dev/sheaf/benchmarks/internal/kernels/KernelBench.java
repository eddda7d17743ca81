package dev.sheaf.benchmarks.internal.kernels;

import dev.sheaf.benchmarks.internal.Flags;
import dev.sheaf.benchmarks.internal.Report;
import dev.sheaf.benchmarks.internal.peers.BreezePeer;
import dev.sheaf.benchmarks.internal.peers.EjmlPeer;
import dev.sheaf.benchmarks.internal.peers.MklPeer;
import dev.sheaf.benchmarks.internal.peers.OpenBlasPeer;
import dev.sheaf.benchmarks.internal.workload.Scenario;
import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Router;
import dev.sheaf.kernels.cpu.CpuBackends;
import dev.sheaf.kernels.gpu.GpuBackend;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command {@code bench kernels}. */
@Command(
        name = "kernels",
        description = "Times Sheaf's kernels beside Breeze, EJML, an OpenBLAS loop and any MKL, on one thread.",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        sortOptions = false)
public final class KernelBench implements Callable<Integer> {
    private static final Duration QUICK = Duration.ofMillis(2500);
    private static final Duration THOROUGH = Duration.ofSeconds(10);

    @Option(
            names = "--ops",
            split = ",",
            paramLabel = "OP",
            defaultValue = "lu,qr,svd,gels,gelsd",
            description = "Also cholesky, solve, inv, eigh, matmul, det, triangular_solve, ormqr, pivoted_qr, pinv,"
                    + " tridiagonal_solve, expm, polar, eig, unpivoted_lu and raw_qr. Q and vectors are formed, solvers get one right-hand side, and no"
                    + " condition is estimated.")
    private List<String> ops;

    @Option(
            names = "--shapes",
            split = ",",
            paramLabel = "MxN",
            defaultValue = "8x8,64x8",
            description = "Rows by columns. An op that needs a square leaves out the rest.")
    private List<String> shapes;

    @Option(
            names = "--types",
            split = ",",
            paramLabel = "TYPE",
            defaultValue = "f64,f32",
            description = "Also c128 and c64.")
    private List<String> types;

    @Option(
            names = "--device",
            paramLabel = "cpu|gpu",
            defaultValue = "cpu",
            description = "On a GPU, Sheaf alone, with and without transfers. benchmarks/gpu/peers.py times its peers.")
    private String device;

    @Option(names = "--quick", description = "Take about 3 s for each time, not 10.")
    private boolean quick;

    @Option(
            names = "--format",
            paramLabel = "table|json",
            defaultValue = "table",
            description = "A table, or a JSON line for each time.")
    private String format;

    @Spec
    private CommandSpec spec;

    private final Function<Duration, Race> races;
    private final Supplier<List<Backend>> mklPeers;

    private enum Device {
        CPU,
        GPU
    }

    /** The command, for picocli to fill in. */
    public KernelBench() {
        this(Race::new, MklPeer::installed);
    }

    /** @param races makes a race from the time that each contestant gets */
    KernelBench(Function<Duration, Race> races, Supplier<List<Backend>> mklPeers) {
        this.mklPeers = mklPeers;
        this.races = races;
    }

    /** Runs the command outside the launcher. */
    public static void main(String[] args) {
        Flags.runAndExit(new KernelBench(), args);
    }

    @Override
    public Integer call() {
        List<Scenario> scenarios = Flags.scenarios(ops, types, shapes);
        if (!scenarios.stream().allMatch(scenario -> scenario.workload().isKernel())) {
            throw new IllegalArgumentException("kalman is a chain of kernels; time it with 'bench spark'");
        }
        Report report = Flags.choose("--format", format, List.of(Report.values()));
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter progress = spec.commandLine().getErr();
        if (Flags.choose("--device", device, List.of(Device.values())) == Device.GPU) {
            new GpuBench(GpuBackend.open(0), report).run(scenarios, out, progress);
            return 0;
        }

        Router sheaf = CpuBackends.router();
        Map<String, Backend> contestants = new LinkedHashMap<>();
        contestants.put(Report.SHEAF, sheaf);
        for (Backend peer : List.of(new BreezePeer(), new EjmlPeer(), new OpenBlasPeer())) {
            contestants.put(peer.name(), peer);
        }
        List<Backend> mkl = mklPeers.get();
        mkl.forEach(peer -> contestants.put(peer.name(), peer));
        List<String> names = List.copyOf(contestants.keySet());
        Race race = races.apply(quick ? QUICK : THOROUGH);

        progress.println("Breeze runs on " + BreezePeer.lapackInUse());
        progress.println(mkl.isEmpty() ? "To time MKL too, set MKLROOT." : MklPeer.version());
        List<String> lines = new ArrayList<>(report.header(names));
        for (int i = 0; i < scenarios.size(); i++) {
            Scenario scenario = scenarios.get(i);
            Backend route = sheaf.route(scenario.problem());
            progress.println("[" + (i + 1) + "/" + scenarios.size() + "] " + scenario + ", Sheaf on " + route.name());
            progress.flush();
            lines.addAll(report.lines(
                    scenario, names, race.run(scenario, scenario.arguments(route.preferredBatchBytes()), contestants)));
            // On a terminal, progress would break up the table.
            if (report == Report.JSON || i == scenarios.size() - 1) {
                lines.forEach(out::println);
                lines.clear();
                out.flush();
            }
        }
        return 0;
    }
}
