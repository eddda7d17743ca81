package dev.sheaf.kernels.gpu;

import static org.junit.jupiter.api.Assumptions.abort;

/** The GPU that tests run on. Without one they skip, or with {@code -Dsheaf.gpu.required} they fail. */
public final class TestGpu {
    private TestGpu() {}

    /** The first GPU. */
    public static GpuBackend open() {
        try {
            return GpuBackend.open(0);
        } catch (GpuException e) {
            if (System.getProperty("sheaf.gpu.required") != null) {
                throw e;
            }
            System.err.println("Skipping a GPU test. " + e.getMessage());
            return abort(e.getMessage());
        }
    }
}
