import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * Makes Sheaf's private copy of OpenBLAS, for each Linux whose JavaCPP jar is on the class path. None of its instructions
 * changes: only the tables that the loader reads, and on x86-64 it gains a {@link BufferCache}.
 *
 * <p>The libraries get names of their own, so that the loader never takes them for the system's. And they stop asking for
 * a recent glibc, which they do only because they were linked on one.
 *
 * <p>Each platform's folder gets the libraries, compressed, and an index: their digest, then a line with the name and size
 * of each, in the order of loading.
 */
final class RelinkOpenBlas {
    private static final List<String> PLATFORMS = List.of("linux-x86_64", "linux-arm64");
    private static final String OPENBLAS = "libopenblas.so.0";
    private static final String FORTRAN = "libgfortran.so.5";

    /** In the order of loading; Arm has no libquadmath. The jar's libgcc_s is left out, since libstdc++ comes with one. */
    private static final List<String> LIBRARIES =
            List.of("libquadmath.so.0", FORTRAN, OPENBLAS, "libjniopenblas_nolapack.so", "libjniopenblas.so");

    /** Each is no longer than the name that it overwrites. */
    private static final Map<String, String> PRIVATE_NAMES = Map.ofEntries(
            Map.entry("libquadmath.so.0", "libsheafquad.so"),
            Map.entry(FORTRAN, "libsheaffort.so"),
            Map.entry(OPENBLAS, "libsheafblas.so"),
            Map.entry("libopenblas_nolapack.so.0", "libsheafblas.so"));

    private static final int[] OLDEST_GLIBC = {2, 28};

    /**
     * Functions with a newer version that is called just as the older ones are. glibc 2.29 dropped a wrapper from the first
     * three, and by 2.34 the rest had moved into libc from libdl and libpthread, which every JVM before that has loaded.
     */
    private static final Set<String> UNCHANGED = words("""
            exp log pow dlclose dlerror dlopen dlsym __pthread_key_create pthread_create pthread_getaffinity_np
            pthread_getspecific pthread_join pthread_key_create pthread_key_delete pthread_mutex_trylock pthread_once
            pthread_setaffinity_np pthread_setspecific""");

    /** Before 2.33, glibc has no functions of these names. Only Fortran's input and output call them. */
    private static final Set<String> FOR_FORTRAN_FILES = words("fstat lstat stat");

    /** All that OpenBLAS may take from Fortran's library. Neither needs it to have been started. */
    private static final Set<String> FORTRAN_WITHOUT_STATE = words("_gfortran_concat_string _gfortran_etime");

    private RelinkOpenBlas() {}

    public static void main(String[] args) throws IOException, NoSuchAlgorithmException {
        for (String platform : PLATFORMS) {
            Map<String, byte[]> libraries = new LinkedHashMap<>();
            for (String name : LIBRARIES) {
                String resource = "org/bytedeco/openblas/" + platform + "/" + name;
                try (InputStream original = ClassLoader.getSystemResourceAsStream(resource)) {
                    if (original != null) {
                        libraries.put(PRIVATE_NAMES.getOrDefault(name, name), relink(name, original.readAllBytes()));
                    }
                }
            }
            write(libraries, Path.of(args[0], platform));
        }
    }

    private static byte[] relink(String name, byte[] bytes) {
        SharedObject library = new SharedObject(bytes);
        for (SharedObject.Import symbol : library.imports()) {
            if (symbol.version().startsWith("GFORTRAN") && !FORTRAN_WITHOUT_STATE.contains(symbol.name())) {
                throw new IllegalStateException(name + " calls " + symbol.name() + ", which may need Fortran's files");
            }
            if (isTooNew(symbol.version())) {
                if (name.equals(FORTRAN) && FOR_FORTRAN_FILES.contains(symbol.name())) {
                    library.makeOptional(symbol);
                } else if (!UNCHANGED.contains(symbol.name())) {
                    throw new IllegalStateException(name + " needs " + symbol.name() + " of " + symbol.version());
                }
                library.acceptAnyVersion(symbol);
            }
        }
        library.versionNeeds().stream().filter(need -> isTooNew(need.name())).forEach(library::drop);
        if (name.equals(FORTRAN)) {
            // They open and close its standard files.
            library.skipConstructorsAndDestructors();
        }
        if (name.equals(OPENBLAS) && library.isForX86()) {
            BufferCache.addTo(library);
        }
        library.renameLibraries(PRIVATE_NAMES);
        return bytes;
    }

    /** A version of glibc that is not a number names a feature of the loader, and all of those are recent. */
    private static boolean isTooNew(String version) {
        if (!version.matches("GLIBC_[0-9.]+")) {
            if (version.startsWith("GLIBC_")) {
                throw new IllegalStateException("a library needs " + version);
            }
            return false;
        }
        int[] numbers = Stream.of(version.substring("GLIBC_".length()).split("\\."))
                .mapToInt(Integer::parseInt)
                .toArray();
        return Arrays.compare(numbers, OLDEST_GLIBC) > 0;
    }

    /** Compressing takes seconds, so a folder that is up to date stays. The index is written last. */
    private static void write(Map<String, byte[]> libraries, Path folder) throws IOException, NoSuchAlgorithmException {
        Path indexFile = folder.resolve("index");
        List<String> index = index(libraries);
        if (Files.exists(indexFile) && Files.readAllLines(indexFile).equals(index)) {
            return;
        }
        delete(folder);
        if (libraries.isEmpty()) {
            return;
        }
        Files.createDirectories(folder);
        for (Map.Entry<String, byte[]> library : libraries.entrySet()) {
            Path file = folder.resolve(library.getKey() + ".gz");
            try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(file), 1 << 16)) {
                packed.write(library.getValue());
            }
        }
        Files.write(indexFile, index);
    }

    private static List<String> index(Map<String, byte[]> libraries) throws NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        libraries.values().forEach(digest::update);
        List<String> lines = new ArrayList<>(List.of(HexFormat.of().formatHex(digest.digest(), 0, 8)));
        libraries.forEach((name, bytes) -> lines.add(name + " " + bytes.length));
        return lines;
    }

    private static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
        }
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }
}
