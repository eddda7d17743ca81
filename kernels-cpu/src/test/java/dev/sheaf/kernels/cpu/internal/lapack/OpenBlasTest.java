package dev.sheaf.kernels.cpu.internal.lapack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.kernels.internal.PrivateFolders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.bytedeco.javacpp.Loader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class OpenBlasTest {
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void isUnpackedInAPrivateFolder() throws IOException {
        OpenBlas.load();
        Path cache = Loader.getCacheDir().toPath();
        assertThat(cache).isDirectoryRecursivelyContaining("glob:**libopenblas*");
        assertThat(PrivateFolders.claim(List.of(cache))).contains(cache);
    }
}
