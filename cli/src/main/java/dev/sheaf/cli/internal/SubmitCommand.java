package dev.sheaf.cli.internal;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code sheaf submit}. */
@Command(name = "submit", description = "Runs spark-submit with Sheaf's jar and extension added to the arguments.")
final class SubmitCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "ARGUMENT",
            description = "spark-submit's options, the application, and its arguments.")
    private List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path sparkHome = Path.of(Objects.requireNonNull(System.getenv("SPARK_HOME"), "bin/sheaf sets SPARK_HOME"));
        SubmitArguments submit = SubmitArguments.parse(arguments, sparkHome.resolve("conf/spark-defaults.conf"));
        ProcessBuilder builder = new ProcessBuilder(command(sparkHome, submit.withSheaf(Main.bundle())))
                .redirectInput(ProcessBuilder.Redirect.INHERIT)
                .redirectOutput(ProcessBuilder.Redirect.INHERIT);
        if (SparkOptions.isOnThisMachine(submit.master())) {
            builder.environment().putIfAbsent("SPARK_LOCAL_IP", SparkOptions.LOOPBACK);
        }
        Process process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        try (BufferedReader errors = process.errorReader()) {
            errors.lines()
                    .filter(line -> Main.DEBUG || !Failures.isTraceLine(line))
                    .forEach(System.err::println);
        }
        return process.waitFor() == 0 ? 0 : 1;
    }

    private static List<String> command(Path sparkHome, List<String> arguments)
            throws IOException, InterruptedException {
        Path script = sparkHome.resolve("bin/spark-submit");
        return Files.isExecutable(script)
                ? Stream.concat(Stream.of(script.toString()), arguments.stream())
                        .toList()
                : commandFromLauncher(sparkHome, arguments);
    }

    /** Spark from Maven has no scripts. Its launcher prints the command that they would run, between NUL bytes. */
    private static List<String> commandFromLauncher(Path sparkHome, List<String> arguments)
            throws IOException, InterruptedException {
        List<String> launcher = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                sparkHome.resolve("jars") + "/*",
                "org.apache.spark.launcher.Main",
                "org.apache.spark.deploy.SparkSubmit"));
        launcher.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(launcher).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment()
                .putIfAbsent(
                        "SPARK_CONF_DIR", Main.home().resolve("config/spark").toString());
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), Charset.defaultCharset());
        if (process.waitFor() != 0) {
            throw new IllegalArgumentException("spark-submit refused its arguments");
        }
        // The first word is a marker line.
        List<String> words = List.of(output.replaceFirst("\0\\R", "\0").split("\0", -1));
        return words.subList(1, words.size() - 1);
    }
}
