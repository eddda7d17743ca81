package dev.sheaf.cli.internal;

import dev.sheaf.kernels.ElementType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sheaf bench devices}. Its table decides what {@code spark.sheaf.device=auto} sends to the GPU. */
@Command(
        name = "devices",
        description = "Times one Spark job on all the CPU cores, and with the GPU. It reads cached matrices and builds"
                + " every field of the result.",
        showDefaultValues = true,
        sortOptions = false)
final class DeviceBench implements Callable<Integer> {
    private static final long PARTITION_BYTES = 32 << 20;
    private static final int RUNS = 3;

    /** A job passes over the cached matrices as often as it takes to last this long, so that starting it is little. */
    private static final double JOB_SECONDS = 0.6;

    private static final int MOST_PASSES = 16;

    /** The calls that can be timed. */
    enum Call {
        LU("la_lu(a)"),
        QR("la_qr(a)"),
        SVD("la_svd(a)"),
        SVDVALS("la_svd(a, compute_uv => false)"),
        GELS("la_lstsq(a, b, driver => 'gels')"),
        GELSD("la_lstsq(a, b)");

        private final String sql;

        Call(String sql) {
            this.sql = sql;
        }
    }

    @Option(
            names = "--ops",
            split = ",",
            paramLabel = "OP",
            defaultValue = "svd",
            description = "Of ${COMPLETION-CANDIDATES}.")
    private List<Call> calls = new ArrayList<>();

    @Option(
            names = "--shapes",
            split = ",",
            paramLabel = "MxN",
            defaultValue = "32x32,64x64",
            description = "Rows by columns.")
    private List<String> shapes = new ArrayList<>();

    @Option(
            names = "--types",
            split = ",",
            paramLabel = "TYPE",
            defaultValue = "f64",
            description = "Of f64, f32, c128, c64.")
    private List<ElementType> types = new ArrayList<>();

    @Mixin
    private SparkOptions options = new SparkOptions();

    @Override
    public Integer call() throws IOException {
        if (types.contains(ElementType.I32)) {
            throw new IllegalArgumentException("--types takes f64, f32, c128, c64, not i32");
        }
        for (String shape : shapes) {
            if (!shape.matches("[1-9]\\d{0,5}x[1-9]\\d{0,5}")) {
                throw new IllegalArgumentException("--shapes takes ROWSxCOLS, such as 64x8, not '" + shape + "'");
            }
        }
        try (SparkSession spark = options.start()) {
            int cores = spark.sparkContext().defaultParallelism();
            System.out.println("Nanoseconds of the job's time per matrix, on " + cores + " cores");
            System.out.printf("%-8s %-4s %9s %12s %12s %9s%n", "op", "type", "shape", "cpu", "gpu", "cpu / gpu");
            for (ElementType type : types) {
                shapes.forEach(shape -> compare(spark, type, shape, cores));
            }
        }
        return 0;
    }

    private void compare(SparkSession spark, ElementType type, String shape, int cores) {
        String[] sizes = shape.split("x", -1);
        int rows = Integer.parseInt(sizes[0]);
        int cols = Integer.parseInt(sizes[1]);
        long count = cores * Math.max(1, PARTITION_BYTES / type.bytes() / rows / cols);
        Dataset<Row> input = spark.range(0, count, 1, cores)
                .selectExpr(random(type, rows, cols, "id") + " AS a", random(type, rows, 1, "~id") + " AS b")
                .cache();
        for (Call call : calls) {
            double gpu = 1e9 * secondsPerPass(input, call, "gpu") / count;
            double cpu = 1e9 * secondsPerPass(input, call, "cpu") / count;
            String row = "%-8s %-4s %9s %,12.0f %,12.0f %9.2f";
            System.out.println(String.format(Locale.ROOT, row, call, type, shape, cpu, gpu, cpu / gpu)
                    .toLowerCase(Locale.ROOT));
        }
        input.unpersist(true);
    }

    /** The best of a few jobs, after two that fill the cache and compile. */
    private static double secondsPerPass(Dataset<Row> input, Call call, String device) {
        input.sparkSession().conf().set("spark.sheaf.device", device);
        seconds(input, call, 1);
        int passes = (int) Math.min(Math.ceil(JOB_SECONDS / seconds(input, call, 1)), MOST_PASSES);
        double best = Double.POSITIVE_INFINITY;
        for (int run = 0; run < RUNS; run++) {
            best = Math.min(best, seconds(input, call, passes) / passes);
        }
        return best;
    }

    private static double seconds(Dataset<Row> input, Call call, int passes) {
        Dataset<Row> all = Collections.nCopies(passes, input).stream()
                .reduce(Dataset::union)
                .orElseThrow();
        long start = System.nanoTime();
        all.selectExpr(call.sql).write().format("noop").mode("append").save();
        return (System.nanoTime() - start) / 1e9;
    }

    private static String random(ElementType type, int rows, int cols, String seed) {
        String part = "la_random(%s, %s, %s, '%s')";
        String precision = type.isSingle() ? "float" : "double";
        String real = part.formatted(rows, cols, seed, precision);
        String imaginary = part.formatted(rows, cols, "shiftleft(" + seed + ", 32)", precision);
        return type.isComplex() ? "la_complex(" + real + ", " + imaginary + ")" : real;
    }
}
