package dev.sheaf.cli.internal;

import dev.sheaf.spark.SheafExtensions;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;

/**
 * spark-submit's command line, split where the application starts.
 *
 * @param settings what the options and the properties file set, under their {@code spark.*} keys
 */
record SubmitArguments(List<String> options, List<String> application, Properties settings) {
    private static final Set<String> SWITCHES = Set.of(
            "--help", "-h", "--supervise", "--verbose", "-v", "--version", "--load-spark-defaults", "--usage-error");
    private static final String JARS = "spark.jars";
    private static final String MASTER = "spark.master";

    static SubmitArguments parse(List<String> arguments, Path defaults) throws IOException {
        Map<String, String> flags = new HashMap<>();
        Properties confs = new Properties();
        int next = 0;
        while (next < arguments.size() && arguments.get(next).startsWith("-")) {
            String[] option = arguments.get(next++).split("=", 2);
            if (SWITCHES.contains(option[0])) {
                continue;
            }
            if (option.length == 1 && next == arguments.size()) {
                throw new IllegalArgumentException(option[0] + " needs a value");
            }
            String value = option.length == 2 ? option[1] : arguments.get(next++);
            String[] setting = value.split("=", 2);
            if (Set.of("--conf", "-c").contains(option[0]) && setting.length == 2) {
                confs.setProperty(setting[0], setting[1]);
            }
            flags.put(option[0], value);
        }
        // As in spark-submit, a flag beats --conf, which beats the file.
        Properties settings = load(Path.of(flags.getOrDefault("--properties-file", defaults.toString())));
        settings.putAll(confs);
        Optional.ofNullable(flags.get("--jars")).ifPresent(jars -> settings.setProperty(JARS, jars));
        Optional.ofNullable(flags.get("--master")).ifPresent(master -> settings.setProperty(MASTER, master));
        return new SubmitArguments(arguments.subList(0, next), arguments.subList(next, arguments.size()), settings);
    }

    String master() {
        return settings.getProperty(MASTER, "local[*]");
    }

    /** The last value of an option wins, so Sheaf's come last, and repeat the user's. */
    List<String> withSheaf(Path bundle) {
        String extensions = settings.getProperty(SparkOptions.EXTENSIONS, "");
        List<String> sheaf = List.of(
                "--jars",
                SparkOptions.including(
                        settings.getProperty(JARS, ""), bundle.toUri().toString()),
                "--conf",
                SparkOptions.EXTENSIONS + "=" + SparkOptions.including(extensions, SheafExtensions.class.getName()));
        return Stream.of(options, sheaf, application).flatMap(List::stream).toList();
    }

    private static Properties load(Path file) throws IOException {
        Properties properties = new Properties();
        if (Files.isRegularFile(file)) {
            try (Reader reader = Files.newBufferedReader(file)) {
                properties.load(reader);
            }
        }
        return properties;
    }
}
