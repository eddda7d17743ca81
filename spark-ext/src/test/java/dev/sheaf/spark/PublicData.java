package dev.sheaf.spark;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Public data sets lie in the folder that {@code sheaf.data} names, and a test skips without its file. */
public final class PublicData {
    private PublicData() {}

    public static Path file(String name) {
        Path file = Path.of(System.getProperty("sheaf.data", ""), name);
        assumeTrue(Files.exists(file), name + " is not in the folder that sheaf.data names");
        return file;
    }
}
