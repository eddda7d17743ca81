package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.internal.PrivateFolders;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas;

/**
 * Loads the native library, once, and keeps it to one thread.
 *
 * <p>Not even one large matrix may use more. The thread count belongs to the process, so raising it for one task would
 * raise it under the calls of all the others. Threads split sums by their number, so bits would come to depend on what
 * else was running. And the threaded getrf overruns a Java thread's stack.
 */
public final class OpenBlas {
    private static final String CACHE_PROPERTY = "org.bytedeco.javacpp.cachedir";

    /** JavaCPP's property for the library to load in place of the bundled one. */
    private static final String CHOICE = "org.bytedeco.openblas.load";

    private static volatile boolean loaded;
    private static volatile String libraryName = "libopenblas.so.0";

    private OpenBlas() {}

    /**
     * Makes OpenBLAS ready to call, on the calling thread alone.
     *
     * @throws IllegalStateException if it does not load on this machine
     */
    public static void load() {
        if (loaded) {
            return;
        }
        // The property belongs to the JVM, and Spark may load this class once for each session.
        synchronized (System.class) {
            if (loaded) {
                return;
            }
            try {
                chooseCacheFolder();
                if (isLeftToUs() && PrivateCopy.isPossible()) {
                    loadPrivateCopy();
                } else {
                    bind();
                }
            } catch (LinkageError | IOException e) {
                throw new IllegalStateException(
                        "OpenBLAS does not load on " + Loader.Detector.getPlatform() + ": " + e.getMessage(), e);
            }
            loaded = true;
        }
    }

    /** Loads OpenBLAS, and tells the name under which dlopen finds that very copy on Linux. */
    public static String libraryName() {
        load();
        return libraryName;
    }

    /**
     * JavaCPP runs the libraries that it finds in its cache. Where the home folder is not writable, as on many
     * executors, it would use a folder under /tmp that any user could have made first.
     */
    private static void chooseCacheFolder() throws IOException {
        boolean chosen = System.getProperty(CACHE_PROPERTY) != null
                || System.getProperty("org.bytedeco.javacpp.cacheDir") != null;
        if (!chosen && FileSystems.getDefault().supportedFileAttributeViews().contains("unix")) {
            Optional<Path> lasting = PrivateFolders.claim(PrivateFolders.candidates("openblas"));
            Path folder = lasting.isPresent() ? lasting.get() : Files.createTempDirectory("sheaf-openblas");
            System.setProperty(CACHE_PROPERTY, folder.toString());
        }
    }

    /** Whether the application has neither chosen a library for these bindings nor loaded one. */
    private static boolean isLeftToUs() {
        return System.getProperty(CHOICE, "").isEmpty()
                && !Loader.getLoadedLibraries().containsKey("jniopenblas_nolapack");
    }

    private static void loadPrivateCopy() throws IOException {
        System.setProperty(CHOICE, "none");
        try {
            PrivateCopy.load();
            bind();
            libraryName = PrivateCopy.NAME;
        } finally {
            System.clearProperty(CHOICE);
        }
    }

    private static void bind() {
        Loader.load(openblas.class);
        openblas.blas_set_num_threads(1);
    }
}
