package dev.sheaf.benchmarks.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sheaf.kernels.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.SparkSession;
import scala.jdk.javaapi.CollectionConverters;

/** A PySpark session in a process of its own, which runs {@code mapInArrow} jobs on request: a JSON line each way. */
final class NumpyArrow implements AutoCloseable {
    private static final String SCRIPT = "numpy_arrow.py";

    /** Python, or a package that the script imports, is missing; or the script has failed. */
    static final class Unavailable extends IllegalStateException {
        private static final long serialVersionUID = 1;

        Unavailable(String cause) {
            super("numpy-arrow cannot run: " + cause);
        }
    }

    private final Process process;
    private final Path log;
    private final JsonNode greeting;

    /** Starts a session with the master, heap and SQL settings of {@code spark}. */
    NumpyArrow(String python, SparkSession spark, Path scratch) throws IOException {
        Path script = scratch.resolve(SCRIPT);
        try (InputStream source = Objects.requireNonNull(NumpyArrow.class.getResourceAsStream(SCRIPT))) {
            Files.copy(source, script);
        }
        log = scratch.resolve("python.log");
        ProcessBuilder builder = new ProcessBuilder(python, script.toString()).redirectError(log.toFile());
        Map<String, String> environment = builder.environment();
        environment.putAll(
                Map.of("PYSPARK_PYTHON", python, "SPARK_LOCAL_IP", "127.0.0.1", "OPENBLAS_NUM_THREADS", "1"));
        // PySpark starts through a script, which Spark from Maven lacks.
        if (Files.notExists(Path.of(environment.getOrDefault("SPARK_HOME", ""), "bin", "spark-submit"))) {
            environment.remove("SPARK_HOME");
        }
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new Unavailable(python + " does not start");
        }
        greeting = ask(settings(spark));
    }

    String versions() {
        return greeting.path("versions").asText();
    }

    boolean supports(Workload workload) {
        return greeting.path("ops").has(Heat.label(workload));
    }

    /** The seconds that the job takes, from planning to its last row. */
    double time(Heat heat, Path input) {
        return run(heat, input, "");
    }

    /** Writes the job's results as Parquet. */
    void save(Heat heat, Path input, Path output) {
        run(heat, input, output.toString());
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().completeOnTimeout(process, 20, TimeUnit.SECONDS).join().destroy();
    }

    private double run(Heat heat, Path input, String output) {
        Problem problem = heat.problem();
        Map<String, Object> job = Map.of(
                "op", Heat.label(heat.workload()),
                "shapes", problem.shapes(),
                "outputs", Pool.outputs(problem),
                "input", input.toString(),
                "output", output);
        return ask(job).asDouble();
    }

    private JsonNode ask(Object request) {
        try {
            process.outputWriter(StandardCharsets.UTF_8)
                    .append(Json.line(request))
                    .append('\n')
                    .flush();
            String answer = process.inputReader(StandardCharsets.UTF_8).readLine();
            if (answer != null) {
                return Json.MAPPER.readTree(answer);
            }
        } catch (IOException e) {
            process.destroy();
        }
        throw new Unavailable(lastWords());
    }

    private String lastWords() {
        process.onExit().join();
        try {
            return new String(Files.readAllBytes(log), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("\t"))
                    .reduce((earlier, later) -> later)
                    .orElse("Python exited with " + process.exitValue());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, String> settings(SparkSession spark) {
        Map<String, String> settings =
                new HashMap<>(CollectionConverters.asJava(spark.conf().getAll()));
        settings.keySet().removeIf(key -> !key.startsWith("spark.sql.") || key.equals("spark.sql.extensions"));
        settings.put("spark.master", spark.sparkContext().master());
        settings.put("spark.driver.memory", Math.max(1024, Runtime.getRuntime().maxMemory() >> 20) + "m");
        settings.put("spark.ui.enabled", "false");
        return settings;
    }
}
