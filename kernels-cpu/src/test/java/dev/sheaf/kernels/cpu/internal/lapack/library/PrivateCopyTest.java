package dev.sheaf.kernels.cpu.internal.lapack.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.jna.NativeLibrary;
import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.conformance.Needs;
import dev.sheaf.kernels.cpu.internal.lapack.LapackBackend;
import dev.sheaf.kernels.ops.Lu;
import dev.sheaf.kernels.ops.Matmul;
import dev.sheaf.kernels.ops.Schur;
import dev.sheaf.kernels.ops.Svd;
import dev.sheaf.kernels.ops.Transpose;
import java.io.IOException;
import java.lang.module.ModuleDescriptor.Version;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Sheaf's OpenBLAS loads wherever it can, and stays apart from the BLAS that MLlib loads. */
@EnabledOnOs(OS.LINUX)
class PrivateCopyTest {
    /** The other library has OpenBLAS's name, and routines of OpenBLAS and MKL that end the JVM when called. */
    @Test
    void aLibraryThatCameFirstTakesNoCallAndKeepsItsThreads(@TempDir Path folder) throws Exception {
        String traps = Stream.of(
                        "LAPACKE_dgesdd_work",
                        "dgetrf_",
                        "dgemm_",
                        "cblas_dgemm",
                        "openblas_set_num_threads",
                        "MKL_Set_Num_Threads")
                .map(name -> "void %1$s(void) { puts(\"%1$s was called\"); exit(1); }\n".formatted(name))
                .collect(Collectors.joining("", "#include <stdio.h>\n#include <stdlib.h>\n", ""));
        String source = Files.writeString(folder.resolve("other.c"), traps).toString();
        String other = folder.resolve("libopenblas.so.0").toString();
        run(Needs.program("gcc"), "-shared", "-fPIC", "-Wl,-soname,libopenblas.so.0", "-o", other, source);

        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = System.getProperty("java.class.path");
        assertThat(run(java, "-XX:TieredStopAtLevel=1", "-cp", classPath, AfterAnother.class.getName(), other))
                .contains(AfterAnother.fingerprint() + " on 1 thread");
    }

    @Test
    void theUsualNamesStayFreeForLibrariesThatComeLater() throws IOException {
        OpenBlas.load();

        assertThat(Files.readAllLines(Path.of("/proc/self/maps")))
                .anyMatch(mapping -> mapping.endsWith(PrivateCopy.NAME))
                .noneMatch(mapping -> mapping.matches(".*/lib(openblas|gfortran|quadmath).*"));
        assertThat(System.getProperties()).doesNotContainKeys("org.bytedeco.openblas.load", "jna.tmpdir");
    }

    /** Spark may load Sheaf once for each session. */
    @Test
    void servesEachClassLoader() throws Exception {
        String fingerprint = AfterAnother.fingerprint();
        List<URL> classPath = new ArrayList<>();
        for (Class<?> type : List.of(
                AfterAnother.class, OpenBlas.class, Batch.class, openblas.class, Loader.class, NativeLibrary.class)) {
            classPath.add(type.getProtectionDomain().getCodeSource().getLocation());
        }
        try (URLClassLoader session =
                new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Method again = session.loadClass(AfterAnother.class.getName()).getDeclaredMethod("fingerprint");
            again.setAccessible(true);
            assertThat(again.invoke(null)).isEqualTo(fingerprint);
        }
        assertThat(Files.readAllLines(Path.of("/proc/self/maps")))
                .filteredOn(mapping -> mapping.contains("-libjniopenblas"))
                .isNotEmpty()
                .allMatch(mapping -> mapping.endsWith("(deleted)"), "leaves no file behind");
    }

    @Test
    void isUnpackedOnceUnlessCutShort(@TempDir Path cache) throws IOException {
        PackedLibraries libraries = new PackedLibraries(Loader.getPlatform());
        List<Path> files = libraries.unpackIn(cache);
        byte[] whole = Files.readAllBytes(files.get(0));
        Files.write(files.get(0), Arrays.copyOf(whole, 100));
        FileTime longAgo = FileTime.fromMillis(0);
        Files.setLastModifiedTime(files.get(1), longAgo);

        assertThat(libraries.unpackIn(cache)).isEqualTo(files);
        assertThat(files.get(0)).hasBinaryContent(whole);
        assertThat(Files.getLastModifiedTime(files.get(1))).isEqualTo(longAgo);
        assertThat(files.get(0).getParent()).isDirectoryNotContaining("glob:**.partial");
    }

    /** A quick build has only the host's. */
    @Test
    void eachPlatformNeedsOnlyPrivateLibrariesAndTheOldestSystem(@TempDir Path cache) throws Exception {
        List<String> command = new ArrayList<>(List.of(Needs.program("readelf"), "--dynamic", "--version-info"));
        for (String platform : List.of("linux-x86_64", "linux-arm64")) {
            PackedLibraries libraries = new PackedLibraries(platform);
            if (libraries.exist()) {
                libraries.unpackIn(cache).forEach(file -> command.add(file.toString()));
            }
        }
        String tables = run(command.toArray(String[]::new));

        assertThat(found("(?:NEEDED|SONAME).*\\[(.*)]", tables))
                .contains(PrivateCopy.NAME)
                .allMatch(name -> name.matches("libsheaf.*|ld-linux.*|lib(c|m|gcc_s|stdc\\+\\+)\\.so.*"));
        // The other three are the newest that GCC 8 defines.
        Map.of("GLIBC", Glibc.OLDEST.toString(), "GLIBCXX", "3.4.25", "CXXABI", "1.3.11", "GCC", "7.0.0")
                .forEach((family, newest) -> assertThat(found("Name: " + family + "_(\\S+)", tables))
                        .as(family)
                        .isNotEmpty()
                        .allMatch(version -> Version.parse(version).compareTo(Version.parse(newest)) <= 0));
    }

    @Test
    void anOlderGlibcIsNamed() {
        Glibc.check("2.28");
        assertThatThrownBy(() -> Glibc.check("2.9")).hasMessageContaining("glibc 2.28 or later, and this host has 2.9");
    }

    private static List<String> found(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static String run(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    static final class AfterAnother {
        private static NativeLibrary other;

        private AfterAnother() {}

        public static void main(String[] args) {
            // JNA opens a library globally, as MLlib's netlib does.
            other = NativeLibrary.getInstance(args[0]);
            String fingerprint = fingerprint();
            int threads = NativeLibrary.getInstance(OpenBlas.libraryName())
                    .getFunction("openblas_get_num_threads")
                    .invokeInt(new Object[0]);
            System.out.println(fingerprint + " on " + threads + " thread, beside " + other.getName());
        }

        /** The bits of problems large enough for threads, and of gees, whose binding takes a callback. */
        static String fingerprint() {
            Backend lapack = new LapackBackend();
            Batch a = Batch.of(new Random(1).doubles(200 * 200).toArray(), 1, 200, 200);
            return Stream.of(
                            lapack.run(new Lu(true), a),
                            lapack.run(new Svd(Svd.Vectors.THIN), a),
                            lapack.run(new Matmul(Transpose.NONE, Transpose.NONE), a, a),
                            lapack.run(new Schur(false, Schur.Sort.NONE), a))
                    .map(result -> Arrays.hashCode(result.get(0).doubles()))
                    .toList()
                    .toString();
        }
    }
}
