package dev.sheaf.kernels.cpu.internal.lapack;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas;

/**
 * The bundled OpenBLAS under a name of its own. Linux links everything that asks for libopenblas.so.0 to the first library
 * of that name in the process, and MLlib loads the system's. If that came first it would take our calls, with its threads
 * on, or end the JVM for lack of LAPACKE. If ours came first, the system's libblas would run on another version's tables.
 */
final class PrivateCopy {
    /** No longer than the names that it overwrites. */
    static final String NAME = "libsheafblas.so0";

    private static final String OPENBLAS = "libopenblas.so.0";

    /** In the order of loading. Not every platform has each. */
    private static final List<String> LIBRARIES = List.of(
            "libgcc_s.so.1",
            "libquadmath.so.0",
            "libgfortran.so.5",
            OPENBLAS,
            "libjniopenblas_nolapack.so",
            "libjniopenblas.so");

    /** The name under which a library knows OpenBLAS. */
    private static final Map<String, String> LINKS = Map.of(
            OPENBLAS,
            OPENBLAS,
            "libjniopenblas_nolapack.so",
            "libopenblas_nolapack.so.0",
            "libjniopenblas.so",
            OPENBLAS);

    /** The table of names comes early in a library. */
    private static final int SEARCHED_BYTES = 1 << 23;

    private PrivateCopy() {}

    /** Whether the class path has a Linux OpenBLAS for this machine. */
    static boolean isPossible() {
        return openblas.class.getResource(resource(OPENBLAS)) != null;
    }

    /** Loads the copy with its bindings, and leaves no file behind. */
    static void load() throws IOException {
        // The temporary folder may be mounted noexec, and JavaCPP's cache cannot be.
        Path folder = Files.createTempDirectory(Loader.getCacheDir().toPath(), "sheaf");
        try {
            for (String library : LIBRARIES) {
                File original = Loader.cacheResource(openblas.class, resource(library));
                if (original != null) {
                    Path copy = Files.copy(original.toPath(), folder.resolve(library));
                    if (LINKS.containsKey(library)) {
                        rename(copy, LINKS.get(library), NAME);
                    }
                    Loader.loadLibrary(openblas.class, new URL[] {copy.toUri().toURL()}, "sheaf-" + library);
                }
            }
        } finally {
            for (String library : LIBRARIES) {
                Files.deleteIfExists(folder.resolve(library));
            }
            Files.delete(folder);
        }
    }

    /** Overwrites the first C string {@code from} in a library with {@code to}, which is no longer. */
    static void rename(Path library, String from, String to) throws IOException {
        String start;
        try (InputStream bytes = Files.newInputStream(library)) {
            start = new String(bytes.readNBytes(SEARCHED_BYTES), StandardCharsets.ISO_8859_1);
        }
        int at = start.indexOf(from + '\0');
        if (at < 0) {
            throw new IOException(library.getFileName() + " does not name " + from);
        }
        try (FileChannel file = FileChannel.open(library, StandardOpenOption.WRITE)) {
            file.write(ByteBuffer.wrap(Arrays.copyOf(to.getBytes(StandardCharsets.ISO_8859_1), from.length())), at);
        }
    }

    /** Where the jar has a library. */
    static String resource(String library) {
        return "/org/bytedeco/openblas/" + Loader.getPlatform() + "/" + library;
    }
}
