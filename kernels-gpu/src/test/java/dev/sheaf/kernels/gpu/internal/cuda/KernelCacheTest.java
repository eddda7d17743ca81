package dev.sheaf.kernels.gpu.internal.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class KernelCacheTest {
    @TempDir
    Path root;

    private byte compilations;

    @Test
    void compilesEachKeyOnceAcrossProcesses() throws IOException {
        Path folder = root.resolve("new/cache");
        assertThat(get("a", folder)).containsExactly(1);
        assertThat(get("b", folder)).containsExactly(2);
        assertThat(get("a", folder)).containsExactly(1);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
                .isEqualTo("rwx------");
    }

    @Test
    void replacesADamagedFile() throws IOException {
        Path folder = root.resolve("cache");
        get("a", folder);
        try (Stream<Path> files = Files.list(folder)) {
            Files.write(files.findFirst().orElseThrow(), new byte[] {1});
        }
        assertThat(get("a", folder)).containsExactly(2);
        assertThat(get("a", folder)).containsExactly(2);
    }

    @Test
    void stopsUsingAFolderThatIsNoLongerPrivate() throws IOException {
        Path folder = root.resolve("cache");
        KernelCache cache = new KernelCache(List.of(folder));
        cache.get("a", () -> new byte[] {1});
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        assertThat(cache.get("a", () -> new byte[] {2})).containsExactly(2);
    }

    private byte[] get(String key, Path... candidates) {
        return new KernelCache(List.of(candidates)).get(key, () -> new byte[] {++compilations});
    }
}
