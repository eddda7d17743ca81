package dev.sheaf.kernels.gpu.internal.cuda;

import com.sun.jna.NativeLibrary;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Finds CUDA's libraries where the toolkit, conda and NVIDIA's pip packages put them. */
final class Libraries {
    /** JNA unloads a library that nothing refers to. */
    private static final List<NativeLibrary> LOADED = new CopyOnWriteArrayList<>();

    private final List<Path> folders;

    /** Searches what the environment names, then the toolkits under {@code /usr/local}. */
    Libraries(Map<String, String> environment) {
        Stream<Path> named = paths(environment, "CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX", "VIRTUAL_ENV");
        Stream<Path> besidePrograms = Stream.concat(
                        paths(environment, "PYSPARK_PYTHON").map(Path::getParent), paths(environment, "PATH"))
                .filter(Objects::nonNull)
                .map(Path::getParent)
                .filter(Objects::nonNull);
        Stream<Path> user = paths(environment, "HOME").map(home -> home.resolve(".local"));
        folders = Stream.of(
                        named.flatMap(Libraries::foldersUnder),
                        paths(environment, "LD_LIBRARY_PATH"),
                        Stream.of(besidePrograms, user, matching(Path.of("/usr/local"), "cuda*"))
                                .flatMap(prefixes -> prefixes)
                                .flatMap(Libraries::foldersUnder))
                .flatMap(candidates -> candidates)
                .distinct()
                .toList();
    }

    /** The first file of this name, such as {@code libnvrtc.so.13}. */
    Optional<Path> find(String name) {
        return folders.stream().flatMap(folder -> matching(folder, name)).findFirst();
    }

    /** Loads a library from the folders, or failing that from wherever the system's loader looks. */
    Optional<NativeLibrary> load(String name) {
        try {
            NativeLibrary library =
                    NativeLibrary.getInstance(find(name).map(Path::toString).orElse(name));
            LOADED.add(library);
            return Optional.of(library);
        } catch (UnsatisfiedLinkError absent) {
            return Optional.empty();
        }
    }

    /** The major releases of CUDA that the driver runs, newest first. */
    static List<Integer> releases(int driverVersion) {
        return driverVersion >= 13_000 ? List.of(13, 12) : List.of(12);
    }

    /** Those releases in the order in which the folders offer a library, so that {@code CUDA_HOME} can pick an older. */
    List<Integer> releasesOf(String stem, int driverVersion) {
        List<Integer> releases = releases(driverVersion);
        Stream<Integer> found = folders.stream()
                .flatMap(folder -> releases.stream().filter(release -> Files.exists(folder.resolve(stem + release))));
        return Stream.concat(found, releases.stream()).distinct().toList();
    }

    private static Stream<Path> foldersUnder(Path prefix) {
        Stream<Path> wheels = matching(prefix.resolve("lib"), "python3*")
                .flatMap(python -> matching(python, "{site,dist}-packages"))
                .flatMap(packages -> matching(packages.resolve("nvidia"), "*"))
                .map(wheel -> wheel.resolve("lib"));
        return Stream.concat(
                Stream.of("lib64", "lib", "targets/x86_64-linux/lib").map(prefix::resolve), wheels);
    }

    private static Stream<Path> paths(Map<String, String> environment, String... variables) {
        return Arrays.stream(variables)
                .flatMap(variable ->
                        Arrays.stream(environment.getOrDefault(variable, "").split(File.pathSeparator)))
                .map(Path::of)
                .filter(Path::isAbsolute);
    }

    /** In descending order, so that newer versions come first. */
    private static Stream<Path> matching(Path folder, String glob) {
        List<Path> matches = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
            entries.forEach(matches::add);
        } catch (IOException absent) {
            return Stream.empty();
        }
        return matches.stream().sorted(Comparator.reverseOrder());
    }
}
