package dev.sheaf.kernels.cpu;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Router;
import dev.sheaf.kernels.cpu.internal.lanes.LanesBackend;
import dev.sheaf.kernels.cpu.internal.lanes.VectorSupport;
import dev.sheaf.kernels.cpu.internal.lapack.LapackBackend;
import java.util.List;
import java.util.Optional;

/** The backends that run on the CPU. */
public final class CpuBackends {
    private static final Backend LAPACK = new LapackBackend();

    private CpuBackends() {}

    /** LAPACK, a matrix at a time. It takes every problem, and loads OpenBLAS when it prepares its first kernel. */
    public static Backend lapack() {
        return LAPACK;
    }

    /**
     * SIMD kernels for small real matrices, one in each lane. Empty when the JVM lacks {@code
     * --add-modules=jdk.incubator.vector} or would emulate vectors; the first call then logs the cause as a warning.
     */
    public static Optional<Backend> lanes() {
        return Lanes.BACKEND;
    }

    /** The fastest CPU backend for each problem. */
    public static Router router() {
        return new Router(lanes().map(lanes -> List.of(lanes, LAPACK)).orElse(List.of(LAPACK)));
    }

    /** Looks once, on first use. */
    private static final class Lanes {
        static final Optional<Backend> BACKEND = find();

        private static Optional<Backend> find() {
            Optional<String> obstacle = VectorSupport.obstacle();
            if (obstacle.isEmpty()) {
                return Optional.of(new LanesBackend());
            }
            System.getLogger(CpuBackends.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            "Sheaf's SIMD kernels are off because " + obstacle.get()
                                    + ". LAPACK serves instead, and is slower on small matrices.");
            return Optional.empty();
        }
    }
}
