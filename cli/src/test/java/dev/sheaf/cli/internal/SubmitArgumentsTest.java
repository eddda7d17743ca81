package dev.sheaf.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubmitArgumentsTest {
    private static final String EXTENSION = "dev.sheaf.spark.SheafExtensions";

    @Test
    void sheafJoinsTheUsersJarsAndExtensions(@TempDir Path folder) throws IOException {
        Path defaults = Files.writeString(folder.resolve("defaults"), "spark.sql.extensions my.Own\nspark.master yarn");
        SubmitArguments arguments =
                SubmitArguments.parse(List.of("-v", "--jars=a.jar", "app.jar", "--jars", "mine"), defaults);

        assertThat(arguments.master()).isEqualTo("yarn");
        assertThat(arguments.withSheaf(Path.of("/sheaf.jar")))
                .containsExactly(
                        "-v",
                        "--jars=a.jar",
                        "--jars",
                        "a.jar,file:///sheaf.jar",
                        "--conf",
                        "spark.sql.extensions=my.Own," + EXTENSION,
                        "app.jar",
                        "--jars",
                        "mine");
    }

    @Test
    void anOptionNeedsItsValue() {
        assertThatThrownBy(() -> SubmitArguments.parse(List.of("--master"), Path.of("none")))
                .hasMessage("--master needs a value");
    }
}
