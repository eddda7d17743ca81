package dev.sheaf.benchmarks.internal.cluster;

import dev.sheaf.benchmarks.internal.Report;
import dev.sheaf.benchmarks.internal.jobs.Turns;
import dev.sheaf.benchmarks.internal.workload.Scenario;
import dev.sheaf.kernels.ElementType;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;

/** The measurements of {@code bench cluster}. */
public final class ClusterRaces {

    private static final int TASKS_PER_SLOT = 5;

    /** The fewest slots take 16 times as long as all, in strong scaling. */
    private static final int MOST_HALVINGS = 4;

    private final SparkSession spark;
    private final ClusterJob job;
    private final Turns turns;
    private final List<Executor> executors;
    private final int slots;

    public ClusterRaces(SparkSession spark, ClusterJob job, Turns turns, List<Executor> executors) {
        this.spark = spark;
        this.job = job;
        this.turns = turns;
        this.executors = executors;
        this.slots = executors.stream().mapToInt(Executor::slots).sum();
    }

    public ClusterRun on(String device) {
        spark.conf().set("spark.sheaf.device", device);
        long rowsPerPass = job.rowsPerPass();
        long checked = slots * rowsPerPass;
        job.check(Report.SHEAF + " on the " + device, checked, slots);
        long rows = rowsPerPass * turns.warmUp(passes -> seconds(passes * rowsPerPass * slots, slots));
        List<ClusterRun.Point> strong = scale(used -> rows * slots);
        List<ClusterRun.Point> weak = scale(used -> rows * used);
        TaskLog.Run run =
                TaskLog.of(job.query(rows * slots * TASKS_PER_SLOT, slots * TASKS_PER_SLOT), slots * TASKS_PER_SLOT);
        List<TaskLog.Task> tasks = run.tasks();
        double median =
                tasks.stream().map(TaskLog.Task::seconds).sorted().toList().get(tasks.size() / 2);
        return new ClusterRun(
                job.op(),
                Scenario.label(ElementType.F64),
                job.shape(),
                device,
                checked,
                ClusterRun.Rate.of(job, rows * tasks.size(), run.seconds()),
                rates(tasks, rows),
                strong,
                weak,
                median,
                tasks,
                tasks.stream()
                        .filter(task -> task.seconds() > ClusterRun.STRAGGLER * median)
                        .toList());
    }

    /** Each executor's rate while all its slots are busy. */
    private Map<String, ClusterRun.Rate> rates(List<TaskLog.Task> tasks, long rowsPerTask) {
        Map<String, DoubleSummaryStatistics> work = tasks.stream()
                .collect(Collectors.groupingBy(
                        TaskLog.Task::executor, Collectors.summarizingDouble(TaskLog.Task::seconds)));
        Map<String, ClusterRun.Rate> rates = new LinkedHashMap<>();
        for (Executor executor : executors) {
            DoubleSummaryStatistics own = work.getOrDefault(executor.id(), new DoubleSummaryStatistics());
            rates.put(
                    executor.id(),
                    ClusterRun.Rate.of(job, own.getCount() * rowsPerTask, own.getSum() / executor.slots()));
        }
        if (!rates.keySet().containsAll(work.keySet())) {
            throw new IllegalStateException(
                    "an executor joined during the benchmark; give --executors N to wait for all");
        }
        return rates;
    }

    /** A job with as many tasks as the slots that it is to use. */
    private List<ClusterRun.Point> scale(IntToLongFunction matrices) {
        Map<Integer, Turns.Job> jobs = new TreeMap<>();
        for (int halvings = 0; halvings <= MOST_HALVINGS; halvings++) {
            int used = Math.max(1, slots >> halvings);
            jobs.put(used, passes -> seconds(matrices.applyAsLong(used), used));
        }
        List<ClusterRun.Point> points = new ArrayList<>();
        turns.race(jobs, used -> 1).forEach((used, times) -> {
            long count = matrices.applyAsLong(used);
            double efficiency = points.isEmpty()
                    ? 1
                    : count
                            / times.best()
                            / used
                            / (points.get(0).matricesPerSecond() / points.get(0).slots());
            points.add(new ClusterRun.Point(used, count, times.best(), efficiency));
        });
        return points;
    }

    private double seconds(long matrices, int tasks) {
        return TaskLog.of(job.query(matrices, tasks), tasks).seconds();
    }
}
