package dev.sheaf.cli.internal.run;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.Objects;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Where results go. Tasks write their parts to a scratch folder, and only when all have succeeded are those joined, in
 * order, and moved into place or printed.
 */
public final class Destination implements AutoCloseable {
    private final @Nullable Path file;
    private final boolean overwrite;
    private final Encoding encoding;
    private final Path scratch;

    private Destination(@Nullable Path file, boolean overwrite, Encoding encoding, Path scratchParent) {
        this.file = file;
        this.overwrite = overwrite;
        this.encoding = encoding;
        // Spark's own, since it also deletes the folder when the JVM is interrupted.
        this.scratch = Utils.createTempDir(scratchParent.toString(), "sheaf-unfinished")
                .toPath();
        Utils.chmod700(scratch.toFile());
    }

    /** Standard output. */
    public static Destination printed(boolean json) {
        return new Destination(
                null, false, json ? new JsonLines() : new Table(), Path.of(System.getProperty("java.io.tmpdir")));
    }

    /** A file, in the format that its name asks for. */
    public static Destination file(Path file, boolean overwrite) {
        Encoding encoding =
                switch (file.toString().toLowerCase(Locale.ROOT).replaceFirst(".*\\.", "")) {
                    case "parquet" -> new ParquetFile();
                    case "json", "jsonl", "ndjson" -> new JsonLines();
                    case "npz" -> new NpzFile();
                    default ->
                        throw new IllegalArgumentException(
                                "--out " + file + " must end in .parquet, .jsonl, .json or .npz");
                };
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new IllegalArgumentException("there is no folder " + folder + " that can be written to");
        }
        if (Files.isDirectory(file)) {
            throw new IllegalArgumentException(file + " is a folder");
        }
        if (Files.exists(file) && !overwrite) {
            throw new IllegalArgumentException(file + " exists; add --overwrite to replace it");
        }
        return new Destination(file, overwrite, encoding, folder);
    }

    Path scratch() {
        return scratch;
    }

    void write(Dataset<Row> results) throws IOException {
        Path parts = scratch.resolve("parts");
        encoding.writeParts(results, parts);
        if (file == null) {
            encoding.join(parts, System.out);
            System.out.flush();
            return;
        }
        Path whole = scratch.resolve("whole");
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(whole))) {
            encoding.join(parts, out);
        }
        if (overwrite) {
            Files.move(whole, file, StandardCopyOption.ATOMIC_MOVE);
        } else {
            Files.move(whole, file);
        }
    }

    @Override
    public void close() {
        Utils.deleteRecursively(scratch.toFile());
    }
}
