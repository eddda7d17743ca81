package dev.sheaf.kernels.cpu.internal.lapack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ops.Lu;
import dev.sheaf.kernels.ops.Schur;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.bytedeco.openblas.global.openblas;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Sheaf and another OpenBLAS, such as MLlib loads, stay apart in one process. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class PrivateCopyTest {
    /** The other library has OpenBLAS's name and none of its routines, so one call to it would end the JVM. */
    @Test
    void aLibraryThatCameFirstTakesNoCall(@TempDir Path folder) throws IOException, InterruptedException {
        Path other = folder.resolve("libopenblas.so.0");
        try (InputStream bytes = openblas.class.getResourceAsStream(PrivateCopy.resource("libquadmath.so.0"))) {
            Files.copy(bytes, other);
        }
        PrivateCopy.rename(other, "libquadmath.so.0", "libopenblas.so.0");

        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        AfterAnother.class.getName(),
                        other.toString())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains(AfterAnother.fingerprint());
        assertThat(jvm.waitFor()).isZero();
    }

    @Test
    void theUsualNameStaysFreeForALibraryThatComesLater() throws IOException {
        AfterAnother.fingerprint();

        assertThat(Files.readAllLines(Path.of("/proc/self/maps")))
                .filteredOn(mapping -> mapping.contains("openblas."))
                .isNotEmpty()
                .allMatch(mapping -> mapping.endsWith("(deleted)"), "belongs to the private copy");
        assertThat(System.getProperty("org.bytedeco.openblas.load")).isNull();
    }

    static final class AfterAnother {
        private AfterAnother() {}

        public static void main(String[] args) {
            System.load(args[0]);
            System.out.println(fingerprint());
        }

        /** The bits of an LU large enough for threads, and of gees, whose binding takes a callback. */
        static String fingerprint() {
            Backend lapack = new LapackBackend();
            double[] values = new Random(1).doubles(256 * 256).toArray();
            Batch lu = lapack.run(new Lu(true), Batch.of(values, 1, 256, 256)).get(0);
            Batch t = lapack.run(new Schur(false, Schur.Sort.NONE), Batch.of(Arrays.copyOf(values, 9), 1, 3, 3))
                    .get(0);
            return Arrays.hashCode(lu.doubles()) + " " + Arrays.hashCode(t.doubles());
        }
    }
}
