package dev.sheaf.kernels.cpu.internal.lapack.library;

import dev.sheaf.kernels.internal.PrivateFolders;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;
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

    /**
     * A running routine holds one of OpenBLAS's 128 buffers, and up to 64 wait for reuse. Past the last buffer it
     * ends the process, so further callers wait their turn.
     */
    static final int MOST_CALLERS = 64;

    private static final Semaphore TURNS = new Semaphore(MOST_CALLERS, true);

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
                if (isLeftToUs() && PrivateCopy.exists()) {
                    loadPrivateCopy();
                } else {
                    Loader.load(openblas.class);
                    openblas.blas_set_num_threads(1);
                }
            } catch (LinkageError | IOException e) {
                throw new IllegalStateException(
                        "OpenBLAS does not load on " + Loader.Detector.getPlatform()
                                + ". Build Sheaf for this platform,"
                                + " and let it run programs from its cache folder. The cause: " + e.getMessage(),
                        e);
            }
            loaded = true;
        }
    }

    /** Runs work that calls routines, once there is a buffer for it. */
    public static void inTurn(Runnable work) {
        TURNS.acquireUninterruptibly();
        try {
            work.run();
        } finally {
            TURNS.release();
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
        // JNA unpacks its own library when first used. The temporary folder may be noexec, and JavaCPP's cannot be.
        withProperty("jna.tmpdir", Loader.getCacheDir().toString(), Glibc::check);
        withProperty(CHOICE, "none", () -> {
            PrivateCopy.load();
            Loader.load(openblas.class);
        });
        // Each of JavaCPP's libraries has these two, and ours bypass a preloaded malloc. Link both to the same one.
        Pointer.free(Pointer.calloc(1, 1));
        libraryName = PrivateCopy.NAME;
    }

    private interface Step {
        void run() throws IOException;
    }

    private static void withProperty(String key, String value, Step step) throws IOException {
        String before = System.setProperty(key, value);
        try {
            step.run();
        } finally {
            if (before == null) {
                System.clearProperty(key);
            } else {
                System.setProperty(key, before);
            }
        }
    }
}
