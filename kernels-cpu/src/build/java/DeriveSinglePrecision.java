import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes the F32 and C64 twin of every {@code *F64.java} and {@code *C128.java} master, by renaming. The arguments are
 * the two folders, and then any further renames as {@code FROM=TO}.
 */
final class DeriveSinglePrecision {
    private static final Pattern MASTER = Pattern.compile(".*(F64|C128)\\.java");
    private static final Map<String, String> RENAMES = new HashMap<>(Map.of(
            "F64", "F32",
            "C128", "C64",
            "double", "float",
            "Double", "Float",
            "LAPACKE_d", "LAPACKE_s",
            "LAPACKE_z", "LAPACKE_c",
            "cblas_d", "cblas_s",
            "cblas_z", "cblas_c"));
    private static final Pattern COMMENT_OR_STRING = Pattern.compile("(?s)/\\*.*?\\*/|//[^\n]*|\"[^\"\n]*\"");
    private static final Pattern FLOATING_LITERAL =
            Pattern.compile("(?<![\\w.])(\\d+\\.\\d*|\\.\\d+|\\d+[eE][-+]?\\d+|\\d+[dDfF]\\b|0x[\\w.]+[pP])");

    private DeriveSinglePrecision() {}

    public static void main(String[] args) throws IOException {
        Stream.of(args).skip(2).map(rule -> rule.split("=")).forEach(rule -> RENAMES.put(rule[0], rule[1]));
        Path masters = Path.of(args[0]);
        Path twins = Files.createDirectories(Path.of(args[1]));
        Set<Path> stale = new HashSet<>(filesUnder(twins));
        for (Path master : filesUnder(masters)) {
            if (MASTER.matcher(master.getFileName().toString()).matches()) {
                Path twin = twins.resolve(rename(masters.relativize(master).toString()));
                derive(master, twin);
                stale.remove(twin);
            }
        }
        for (Path twin : stale) {
            Files.delete(twin);
        }
    }

    private static void derive(Path master, Path twin) throws IOException {
        String source = Files.readString(master);
        Matcher literal =
                FLOATING_LITERAL.matcher(COMMENT_OR_STRING.matcher(source).replaceAll(""));
        if (literal.find()) {
            throw new IllegalArgumentException(master + ": the literal " + literal.group()
                    + " would fix the precision of both twins; use an integer or a named constant");
        }
        // The notice shares the first line, so that line numbers in stack traces fit the master.
        String derived = "/* Derived from " + master.getFileName() + ". */ " + rename(source);
        if (!Files.exists(twin) || !Files.readString(twin).equals(derived)) {
            Files.createDirectories(twin.getParent());
            Files.writeString(twin, derived);
        }
    }

    private static String rename(String text) {
        String renamed = text;
        for (Map.Entry<String, String> rule : RENAMES.entrySet()) {
            renamed = renamed.replace(rule.getKey(), rule.getValue());
        }
        return renamed;
    }

    private static List<Path> filesUnder(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }
}
