package dev.sheaf.kernels.cpu.internal.lapack;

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
                Loader.load(openblas.class);
            } catch (LinkageError e) {
                throw new IllegalStateException(
                        "OpenBLAS does not load on " + Loader.Detector.getPlatform() + ": " + e.getMessage(), e);
            }
            openblas.blas_set_num_threads(1);
            loaded = true;
        }
    }
}
