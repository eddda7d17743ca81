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

    private static final int MOST_PASSES = 16;

    /** What calls read: a and b, made from a standard normal matrix m of n rows and a column c. */
    private enum Input {
        ANY("m", "c"),
        /** The lower triangle, which is all that is read, has a heavy diagonal. */
        DEFINITE("la_add(m, la_multiply(la_eye(n, 'float'), 8 * sqrt(n)))", "c"),
        REFLECTORS("la_qr(m, 'raw').reflectors", "la_qr(m, 'raw').tau");

        private final String a;
        private final String b;

        Input(String a, String b) {
            this.a = a;
            this.b = b;
        }
    }

    /** The calls that can be timed. */
    enum Call {
        LU("la_lu(a)", Input.ANY),
        QR("la_qr(a)", Input.ANY),
        SVD("la_svd(a)", Input.ANY),
        SVDVALS("la_svd(a, compute_uv => false)", Input.ANY),
        GELS("la_lstsq(a, b, driver => 'gels')", Input.ANY),
        GELSD("la_lstsq(a, b)", Input.ANY),
        SOLVE("la_solve(a, b)", Input.ANY),
        INV("la_inv(a)", Input.ANY),
        EIGH("la_eigh(a)", Input.ANY),
        EIGVALSH("la_eigh(a, vectors => false)", Input.ANY),
        MATMUL("la_matmul(a, a, transpose_a => 't')", Input.ANY),
        CHOLESKY("la_cholesky(a)", Input.DEFINITE),
        TRIANGULAR_SOLVE("la_triangular_solve(a, b, lower => true)", Input.DEFINITE),
        ORMQR("la_ormqr(a, b, a)", Input.REFLECTORS);

        private final String sql;
        private final Input input;

        Call(String sql, Input input) {
            this.sql = sql;
            this.input = input;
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

    @Option(
            names = "--seconds",
            paramLabel = "S",
            defaultValue = "0.6",
            description =
                    "A job passes over its matrices until it lasts about this long, so that starting it is little.")
    private double jobSeconds;

    @Mixin
    private SparkOptions options = new SparkOptions();

    @Override
    public Integer call() throws IOException {
        if (types.contains(ElementType.I32)) {
            throw new IllegalArgumentException("--types takes f64, f32, c128, c64, not i32");
        }
        if (!(jobSeconds > 0)) {
            throw new IllegalArgumentException("--seconds must be above 0, not " + jobSeconds);
        }
        for (String shape : shapes) {
            if (!shape.matches("[1-9]\\d{0,5}x[1-9]\\d{0,5}")) {
                throw new IllegalArgumentException("--shapes takes ROWSxCOLS, such as 64x8, not '" + shape + "'");
            }
        }
        try (SparkSession spark = options.start()) {
            int cores = spark.sparkContext().defaultParallelism();
            System.out.println("Nanoseconds of the job's time per matrix, on " + cores + " cores");
            System.out.printf("%-16s %-4s %9s %12s %12s %9s%n", "op", "type", "shape", "cpu", "gpu", "cpu / gpu");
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
        Dataset<Row> normal = spark.range(0, count, 1, cores)
                .selectExpr(
                        random(type, rows, cols, "id") + " AS m",
                        random(type, rows, 1, "~id") + " AS c",
                        rows + " AS n");
        for (Input kind : calls.stream().map(call -> call.input).distinct().toList()) {
            Dataset<Row> input =
                    normal.selectExpr(kind.a + " AS a", kind.b + " AS b").cache();
            for (Call call : calls.stream().filter(call -> call.input == kind).toList()) {
                double gpu = 1e9 * secondsPerPass(input, call, "gpu") / count;
                double cpu = 1e9 * secondsPerPass(input, call, "cpu") / count;
                String row = "%-16s %-4s %9s %,12.0f %,12.0f %9.2f";
                System.out.println(String.format(Locale.ROOT, row, call, type, shape, cpu, gpu, cpu / gpu)
                        .toLowerCase(Locale.ROOT));
            }
            input.unpersist(true);
        }
    }

    /** The best of a few jobs, after two that fill the cache and compile. */
    private double secondsPerPass(Dataset<Row> input, Call call, String device) {
        input.sparkSession().conf().set("spark.sheaf.device", device);
        seconds(input, call, 1);
        int passes = (int) Math.min(Math.ceil(jobSeconds / seconds(input, call, 1)), MOST_PASSES);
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
