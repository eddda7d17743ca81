package dev.sheaf.kernels.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(OS.WINDOWS)
class PrivateFoldersTest {
    @TempDir
    Path root;

    @Test
    void createsAFolderForItsUserAlone() throws IOException {
        Path folder = PrivateFolders.claim(List.of(root.resolve("new/cache"))).orElseThrow();
        assertThat(folder).isEqualTo(root.resolve("new/cache").toRealPath()).isEmptyDirectory();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
                .isEqualTo("rwx------");
    }

    @Test
    void passesOverWhatIsNotAPrivateFolder() throws IOException {
        Path readable = folder("readable", "rwxr-xr-x");
        Path link = Files.createSymbolicLink(root.resolve("link"), folder("target", "rwx------"));
        Path file = Files.createFile(root.resolve("file"));

        assertThat(PrivateFolders.claim(List.of(readable, link, file))).isEmpty();
        assertThat(PrivateFolders.claim(List.of(readable, root.resolve("own"))))
                .contains(root.resolve("own").toRealPath());
    }

    @ParameterizedTest
    @CsvSource({"0755, true", "01777, true", "0777, false", "0775, false"})
    void usesAFolderOnlyIfOthersCannotReplaceIt(int modeAbove, boolean used) throws IOException {
        Path above = Files.setAttribute(Files.createDirectory(root.resolve("above")), "unix:mode", modeAbove);
        assertThat(PrivateFolders.claim(List.of(above.resolve("between/cache"))).isPresent())
                .isEqualTo(used);
    }

    private Path folder(String name, String permissions) throws IOException {
        return Files.setPosixFilePermissions(
                Files.createDirectory(root.resolve(name)), PosixFilePermissions.fromString(permissions));
    }
}
