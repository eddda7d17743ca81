package dev.sheaf.benchmarks.internal.cluster;

import dev.sheaf.benchmarks.internal.jobs.Turns;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.AccumulableInfo;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.TaskInfo;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import scala.jdk.javaapi.CollectionConverters;

/** Records where and when each task of a query ran. */
public final class TaskLog extends SparkListener {
    /** How the batch operator's metrics name a backend. */
    private static final String ROUTE = "matrices on ";

    /**
     * Times are by the driver's clock, from the launch of the stage's first task.
     *
     * @param backends those that its matrices ran on
     */
    public record Task(int index, String executor, double startSeconds, double seconds, List<String> backends) {}

    /**
     * The tasks of the main stage.
     *
     * @param seconds from its first task's launch to the end of the query's last task
     */
    record Run(List<Task> tasks, double seconds) {}

    private final List<SparkListenerTaskEnd> ended = new CopyOnWriteArrayList<>();

    /** Runs a query into the sink. Its main stage has this many tasks. */
    static Run of(Dataset<Row> query, int count) {
        SparkContext spark = query.sparkSession().sparkContext();
        TaskLog log = new TaskLog();
        spark.addSparkListener(log);
        try {
            Turns.drain(() -> query);
            spark.listenerBus().waitUntilEmpty();
        } catch (TimeoutException e) {
            throw new IllegalStateException("Spark did not report its tasks in time", e);
        } finally {
            spark.removeSparkListener(log);
        }
        return log.run(count);
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd end) {
        if (end.taskInfo().successful()) {
            ended.add(end);
        }
    }

    private Run run(int count) {
        Map<Integer, LongSummaryStatistics> work = ended.stream()
                .collect(Collectors.groupingBy(
                        SparkListenerTaskEnd::stageId,
                        Collectors.summarizingLong(end -> end.taskInfo().duration())));
        // A pause can make a small stage the longest.
        Comparator<LongSummaryStatistics> byWork = Comparator.<LongSummaryStatistics, Boolean>comparing(
                        times -> times.getCount() == count)
                .thenComparingLong(LongSummaryStatistics::getSum);
        int stage = Collections.max(work.entrySet(), Map.Entry.comparingByValue(byWork))
                .getKey();
        List<TaskInfo> tasks = ended.stream()
                .filter(end -> end.stageId() == stage)
                .map(SparkListenerTaskEnd::taskInfo)
                .toList();
        long start = tasks.stream().mapToLong(TaskInfo::launchTime).min().orElseThrow();
        long finish = ended.stream()
                .mapToLong(end -> end.taskInfo().finishTime())
                .max()
                .orElseThrow();
        List<Task> inOrder = tasks.stream()
                .sorted(Comparator.comparingInt(TaskInfo::index))
                .map(task -> new Task(
                        task.index(),
                        task.executorId(),
                        (task.launchTime() - start) / 1e3,
                        task.duration() / 1e3,
                        backends(task)))
                .toList();
        return new Run(inOrder, (finish - start) / 1e3);
    }

    private static List<String> backends(TaskInfo task) {
        List<AccumulableInfo> metrics = CollectionConverters.asJava(task.accumulables());
        return metrics.stream()
                .filter(metric -> metric.name().exists(name -> name.startsWith(ROUTE)))
                .filter(metric -> metric.update().exists(count -> !count.equals(0L)))
                .map(metric -> metric.name().get().substring(ROUTE.length()))
                .sorted()
                .toList();
    }
}
