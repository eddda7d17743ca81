package dev.sheaf.cli.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.spark.SheafExtensions;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileJobTest {
    private static final SparkSession SPARK = SparkSession.builder()
            .master("local[2]")
            .config("spark.sql.extensions", SheafExtensions.class.getName())
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", 3)
            .config("spark.sql.files.maxPartitionBytes", 1500)
            .getOrCreate();

    @TempDir
    Path folder;

    @Test
    void pairsFilesInOrderAndWritesOneParquetFile() throws Exception {
        String a = csv("a [1] 100%.csv", 600, i -> "2");
        String b = csv("b.csv", 600, i -> 2 * i + "," + 4 * i);
        Path out = folder.resolve("x.parquet");

        assertThat(run("solve", List.of(a, b), "1x1,1x2", Map.of("estimate_condition", "FALSE"), out))
                .isEqualTo("600 matrices: 600 ok");

        assertThat(out).isRegularFile();
        assertThat(SPARK.read()
                        .parquet(out.toString())
                        .selectExpr("position", "x.values[1] / 2")
                        .collectAsList())
                .isEqualTo(IntStream.range(0, 600)
                        .mapToObj(i -> RowFactory.create((long) i, (double) i))
                        .toList());
        assertThat(folder.toFile().list()).hasSize(3);
    }

    @Test
    void aParquetFolderIsReadInTheOrderOfItsFiles() throws Exception {
        Path table = folder.resolve("table");
        SPARK.sql("SELECT array(id) other, la_stack(array(id, -id), array(2), 1, 1) `my.m` FROM range(0, 50, 1, 4)")
                .write()
                .parquet(table.toString());
        Path out = folder.resolve("x.jsonl");

        assertThatThrownBy(() -> run("lu", List.of(table.toString()), null, Map.of(), out))
                .hasMessageContaining("[other, my.m]; pick one");
        run("get", List.of(table + ":my.m"), null, Map.of("row", "0", "col", "0"), out);

        assertThat(Files.readAllLines(out))
                .isEqualTo(IntStream.range(0, 100)
                        .mapToObj(i -> "{\"result\":" + (i % 2 == 0 ? i / 2 : -(i / 2)) + ".0}")
                        .toList());
    }

    @Test
    void anArchiveHoldsEachFieldAndFillsWhatIsAbsent() throws Exception {
        String a = csv("a.csv", 3, i -> i + ",0");
        String b = csv("b.csv", 2, i -> "4");
        Path out = folder.resolve("fit.npz");

        run("lstsq", List.of(a, b), "2x1", Map.of(), out);

        assertThat(array(out, "solution")).containsExactly("[0.0]", "[4.0]", "[2.0]");
        assertThat(array(out, "residuals")).containsExactly("[NaN, 16.0, 16.0]");
        assertThat(array(out, "rank")).containsExactly("[0.0, 1.0, 1.0]");
        try (ZipFile zip = new ZipFile(out.toFile())) {
            assertThat(new String(
                            zip.getInputStream(zip.getEntry("status.npy")).readAllBytes(), StandardCharsets.ISO_8859_1))
                    .contains("'<U2'", "(3,)")
                    .endsWith("o\0\0\0k\0\0\0");
        }
    }

    @Test
    void aFailureLeavesTheOldFileAndNothingElse() throws Exception {
        String a = csv("a.csv", 2, i -> "1,2,3");
        Path out = Files.writeString(folder.resolve("x.json"), "precious");

        assertThatThrownBy(() -> Destination.file(out, false)).hasMessageContaining("add --overwrite");
        assertThatThrownBy(() -> run("inv", List.of(a), null, Map.of(), out))
                .hasStackTraceContaining("la_inv: a is 2x3");
        assertThat(out).hasContent("precious");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.csv", "x.json");

        run("transpose", List.of(a), null, Map.of(), out);
        assertThat(out).content().contains("\"rows\":3,\"cols\":2");
    }

    @Test
    void mistakesAreNamed() throws Exception {
        List<String> one = List.of(csv("a.csv", 2, i -> "1"));
        List<String> two = List.of(one.get(0), csv("b.csv", 3, i -> "1"));
        Path out = folder.resolve("x.json");
        assertThatThrownBy(() -> run("pca", one, null, Map.of(), out))
                .hasMessageContaining("there is no operation pca; choose from lu, qr");
        assertThatThrownBy(() -> run("lstsq", one, null, Map.of(), out)).hasMessageContaining("also needs b");
        assertThatThrownBy(() -> run("svd", two, null, Map.of(), out)).hasMessageContaining("2 files are too many");
        assertThatThrownBy(() -> run("lstsq", two, "1x1,1x1", Map.of(), out))
                .hasMessageContaining("holds 2 matrices and");
        assertThatThrownBy(() -> run("qr", one, null, Map.of("mode", "r'); --"), out))
                .hasMessageContaining("mode must be a constant, one of");
        assertThatThrownBy(() -> run("qr", one, "8", Map.of(), out)).hasMessageContaining("--shape must be ROWSxCOLS");
    }

    private static String run(String op, List<String> inputs, String shape, Map<String, String> options, Path out)
            throws Exception {
        try (Destination destination = Destination.file(out, true)) {
            return new FileJob(op, inputs, shape, false, options).run(SPARK, destination);
        }
    }

    private String csv(String name, int lines, IntFunction<String> line) throws Exception {
        return Files.write(
                        folder.resolve(name),
                        IntStream.range(0, lines).mapToObj(line).toList())
                .toString();
    }

    private static List<String> array(Path archive, String name) {
        return SPARK.read()
                .format("npz")
                .option("name", name)
                .load(archive.toString())
                .selectExpr("string(matrix.values)")
                .as(Encoders.STRING())
                .collectAsList();
    }
}
