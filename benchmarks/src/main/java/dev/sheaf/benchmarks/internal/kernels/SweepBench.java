package dev.sheaf.benchmarks.internal.kernels;

import dev.sheaf.benchmarks.internal.Flags;
import dev.sheaf.benchmarks.internal.Report;
import dev.sheaf.benchmarks.internal.peers.OpenBlasPeer;
import dev.sheaf.benchmarks.internal.workload.Scenario;
import dev.sheaf.benchmarks.internal.workload.Workload;
import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.cpu.CpuBackends;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command {@code bench sweep}. */
@Command(
        name = "sweep",
        description = "Looks for cliffs: times Sheaf's kernels beside an OpenBLAS loop over many sizes, on one thread.",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        sortOptions = false)
public final class SweepBench implements Callable<Integer> {
    private static final Duration BUDGET = Duration.ofMillis(40);

    @Option(
            names = "--ops",
            split = ",",
            paramLabel = "OP",
            defaultValue = "lu,qr,svd,gels,gelsd",
            description = "Any that bench kernels takes, or all.")
    private List<String> ops;

    @Option(
            names = "--sizes",
            split = ",",
            paramLabel = "N",
            defaultValue = "1,2,3,4,5,8,9,16,17,32,33,48,64,65,96,97,128,129,256,512",
            description = "Numbers of columns, from the smallest.")
    private List<Integer> sizes;

    @Option(
            names = "--aspect",
            paramLabel = "N",
            defaultValue = "1",
            description = "The rows for each column. An op that needs a square gets one.")
    private int aspect;

    @Option(names = "--types", split = ",", paramLabel = "TYPE", defaultValue = "f64,f32,c128,c64")
    private List<String> types;

    @Option(
            names = "--format",
            paramLabel = "table|json",
            defaultValue = "table",
            description = "Ratios and then the cliffs, or a JSON line for each time.")
    private String format;

    @Spec
    private CommandSpec spec;

    private final Race race;

    /** The command, for picocli to fill in. */
    public SweepBench() {
        this(new Race(BUDGET, System::nanoTime, new JitWatch()::wasBusyOrBoxing));
    }

    SweepBench(Race race) {
        this.race = race;
    }

    @Override
    public Integer call() {
        List<List<Scenario>> sweeps = sweeps();
        Report report = Flags.choose("--format", format, List.of(Report.values()));
        PrintWriter out = spec.commandLine().getOut();
        List<String> cliffs = new ArrayList<>();
        if (report == Report.TABLE) {
            out.println("The time of the OpenBLAS loop over Sheaf's, by the number of columns");
            out.println(Series.row("op", "type", sizes.stream()));
        }
        for (List<Scenario> sweep : sweeps) {
            List<Series.Point> points = new ArrayList<>();
            for (Scenario scenario : sweep) {
                Map<String, Double> times = time(scenario);
                points.add(new Series.Point(
                        scenario,
                        times.getOrDefault(Report.SHEAF, Double.NaN),
                        times.getOrDefault(OpenBlasPeer.NAME, Double.NaN)));
                if (report == Report.JSON) {
                    report.lines(scenario, List.of(), times).forEach(out::println);
                }
            }
            if (report == Report.TABLE) {
                Series series = new Series(points);
                out.println(series.row());
                cliffs.addAll(series.cliffs());
            }
            out.flush();
        }
        cliffs.forEach(out::println);
        out.flush();
        return 0;
    }

    private Map<String, Double> time(Scenario scenario) {
        Backend sheaf = CpuBackends.router().route(scenario.problem());
        Map<String, Backend> contestants = new LinkedHashMap<>();
        contestants.put(Report.SHEAF, sheaf);
        contestants.put(OpenBlasPeer.NAME, new OpenBlasPeer());
        return race.run(scenario, scenario.argumentsFor(sheaf), contestants);
    }

    /** For each op and type, its scenarios from the smallest. */
    private List<List<Scenario>> sweeps() {
        if (aspect < 1 || sizes.stream().anyMatch(size -> size < 1)) {
            throw new IllegalArgumentException("--sizes and --aspect take positive numbers");
        }
        List<Workload> kernels =
                Stream.of(Workload.values()).filter(Workload::isKernel).toList();
        List<Workload> workloads = ops.equals(List.of("all"))
                ? kernels
                : Flags.required("--ops", ops).stream()
                        .map(op -> Flags.choose("--ops", op, kernels))
                        .toList();
        List<List<Scenario>> sweeps = new ArrayList<>();
        for (Workload workload : workloads) {
            long rowsEach = workload.inputs().fit(new Shape(aspect, 1)) ? aspect : 1;
            List<String> shapes =
                    sizes.stream().map(size -> rowsEach * size + "x" + size).toList();
            for (String type : Flags.required("--types", types)) {
                sweeps.add(Flags.scenarios(List.of(workload.name()), List.of(type), shapes));
            }
        }
        return sweeps;
    }
}
