package dev.sheaf.cli.internal;

import dev.sheaf.spark.internal.SqlScript;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code sheaf sql}. */
@Command(name = "sql", description = "Runs SQL statements, separated by semicolons, with Sheaf's functions.")
final class SqlCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "QUERY", description = "The statements.")
    private @Nullable String query;

    @CommandLine.Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "A UTF-8 file with the statements.")
    private @Nullable Path file;

    @Mixin
    private Format format;

    @Mixin
    private SparkOptions sparkOptions;

    @Override
    public Integer call() throws IOException {
        List<String> statements = SqlScript.statements(script());
        try (SparkSession spark = sparkOptions.start()) {
            for (String statement : statements) {
                print(spark.sql(statement));
            }
        }
        ClassArchive.saveIfWanted();
        return 0;
    }

    private String script() {
        if (query != null && file == null) {
            return query;
        }
        if (file == null || query != null) {
            throw new IllegalArgumentException("sql takes either a QUERY or -f FILE");
        }
        try {
            return Files.readString(file);
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException(file + " is not UTF-8 text; save it as UTF-8", e);
        } catch (NoSuchFileException e) {
            throw new IllegalArgumentException("there is no file " + file, e);
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot read " + file, e);
        }
    }

    private void print(Dataset<Row> result) {
        if (result.schema().isEmpty()) {
            return;
        }
        if (format.isJson()) {
            result.toJSON().collectAsList().forEach(System.out::println);
        } else {
            result.show(Integer.MAX_VALUE, false);
        }
    }
}
