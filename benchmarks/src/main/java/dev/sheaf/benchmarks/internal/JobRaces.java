package dev.sheaf.benchmarks.internal;

import static org.apache.spark.sql.functions.col;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The measurements of {@code bench spark}. Each job reads Parquet with a task on each core. */
final class JobRaces {
    private static final int MIXED_SHAPES = 50;
    private static final int HEAP_SAMPLES = 8;

    private final SparkSession spark;
    private final Turns turns;
    private final long fileBytes;
    private final Path scratch;
    private final int tasks;

    JobRaces(SparkSession spark, Turns turns, long fileBytes, Path scratch) {
        this.spark = spark;
        this.turns = turns;
        this.fileBytes = fileBytes;
        this.scratch = scratch;
        this.tasks = spark.sparkContext().defaultParallelism();
        ParquetInput.settings(tasks).forEach(spark.conf()::set);
    }

    int tasks() {
        return tasks;
    }

    /** Sheaf, the peers that have the workload, and the two things that Sheaf's job cannot do without. */
    JobReport.Race contestants(Heat heat, boolean breeze, @Nullable NumpyArrow numpy) throws IOException {
        Pool pool = new Pool(List.of(heat));
        ParquetInput input = write(pool, UnaryOperator.identity());
        Map<String, Turns.Job> jobs = new LinkedHashMap<>();
        jobs.put(Report.SHEAF, sheaf(pool, input));
        if (breeze && new BreezePeer().supports(heat.problem())) {
            pool.check(JobReport.BREEZE, BreezeUdf.on(input.read(1), heat), input.rows());
            jobs.put(JobReport.BREEZE, job(input, rows -> BreezeUdf.on(rows, heat)));
        }
        if (numpy != null && numpy.supports(heat.workload())) {
            Path saved = input.copies(1).resolveSibling("numpy");
            numpy.save(heat, input.copies(1), saved);
            pool.check(JobReport.NUMPY, spark.read().parquet(saved.toString()), input.rows());
            jobs.put(JobReport.NUMPY, passes -> numpy.time(heat, input.copies(passes * tasks)));
        }
        jobs.put(JobReport.SCAN, job(input, UnaryOperator.identity()));
        jobs.put(JobReport.KERNEL, new KernelJob(heat, tasks, input.rows()));
        return race(heat.workload(), heat.shape().toString(), input, turns.race(jobs));
    }

    /** Sheaf on rows whose shape changes at every row, and on the same rows sorted by shape. */
    JobReport.Race mixedShapes(Workload workload) throws IOException {
        List<Heat> heats = IntStream.iterate(3, rows -> rows + 1)
                .boxed()
                .flatMap(rows -> IntStream.rangeClosed(3, rows).mapToObj(cols -> new Shape(rows, cols)))
                .filter(workload.inputs()::fit)
                .limit(MIXED_SHAPES)
                .map(shape -> new Heat(workload, ElementType.F64, shape))
                .toList();
        Pool pool = new Pool(heats);
        ParquetInput mixed = write(pool, UnaryOperator.identity());
        ParquetInput sorted =
                write(pool, rows -> rows.sortWithinPartitions(col(Pool.KEY).mod(MIXED_SHAPES)));
        Map<String, Turns.Job> jobs = new LinkedHashMap<>();
        jobs.put("sorted", sheaf(pool, sorted));
        jobs.put("mixed", sheaf(pool, mixed));
        String shapes =
                heats.get(0).shape() + " to " + heats.get(MIXED_SHAPES - 1).shape();
        return race(workload, shapes, mixed, turns.race(jobs));
    }

    /** Sheaf on some rows, and with ten times as many in each task. */
    JobReport.Growth tenfoldRows(Heat heat) throws IOException, InterruptedException {
        Pool pool = new Pool(List.of(heat));
        ParquetInput input = write(pool, UnaryOperator.identity());
        Turns.Job job = sheaf(pool, input);
        int passes = turns.warmUp(job);
        Map<Integer, Turns.Times> times = turns.race(new TreeMap<>(Map.of(1, job, 10, job)), factor -> factor * passes);
        List<JobReport.Size> sizes = new ArrayList<>();
        for (Turns.Times each : times.values()) {
            sizes.add(new JobReport.Size(matrices(input, each), each.best(), peakLiveHeap(job, each)));
        }
        return new JobReport.Growth(Heat.label(heat.workload()), heat.shape().toString(), sizes.get(0), sizes.get(1));
    }

    /** The most that full collections leave while the job runs once more, untimed. */
    private static long peakLiveHeap(Turns.Job job, Turns.Times times) throws InterruptedException {
        CompletableFuture<?> run = CompletableFuture.runAsync(() -> job.seconds(times.passes()));
        long peak = 0;
        do {
            Thread.sleep((long) (1000 * times.best() / HEAP_SAMPLES));
            System.gc();
            long live = ManagementFactory.getMemoryPoolMXBeans().stream()
                    .map(pool -> pool.getCollectionUsage())
                    .filter(Objects::nonNull)
                    .mapToLong(usage -> usage.getUsed())
                    .sum();
            peak = Math.max(peak, live);
        } while (!run.isDone());
        run.join();
        return peak;
    }

    private ParquetInput write(Pool pool, UnaryOperator<Dataset<Row>> order) throws IOException {
        long rows = pool.rowsIn(fileBytes);
        return new ParquetInput(order.apply(pool.repeat(pool.table(spark), rows, 1)), rows, scratch);
    }

    private Turns.Job sheaf(Pool pool, ParquetInput input) {
        SqlCall call = SqlCall.of(pool.workload());
        pool.check(Report.SHEAF, call.on(input.read(1)), input.rows());
        return job(input, call::on);
    }

    private Turns.Job job(ParquetInput input, UnaryOperator<Dataset<Row>> query) {
        return passes -> {
            Dataset<Row> rows = input.read(passes * tasks);
            return Turns.drain(() -> query.apply(rows));
        };
    }

    private JobReport.Race race(Workload workload, String shape, ParquetInput input, Map<String, Turns.Times> times) {
        Map<String, JobReport.Timing> timings = new LinkedHashMap<>();
        times.forEach((name, own) -> {
            long matrices = matrices(input, own);
            timings.put(name, new JobReport.Timing(1e9 * own.best() / matrices, matrices, own.seconds()));
        });
        return new JobReport.Race(Heat.label(workload), Heat.label(ElementType.F64), shape, timings);
    }

    private long matrices(ParquetInput input, Turns.Times times) {
        return input.rows() * times.passes() * tasks;
    }
}
