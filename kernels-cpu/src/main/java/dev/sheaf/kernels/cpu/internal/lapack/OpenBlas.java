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

    private static volatile boolean loaded;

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
        synchronized (OpenBlas.class) {
            try {
                chooseCacheFolder();
                Loader.load(openblas.class);
            } catch (IOException | LinkageError e) {
                throw new IllegalStateException(
                        "OpenBLAS does not load on " + Loader.Detector.getPlatform() + ": " + e.getMessage(), e);
            }
            openblas.blas_set_num_threads(1);
            loaded = true;
        }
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
}
