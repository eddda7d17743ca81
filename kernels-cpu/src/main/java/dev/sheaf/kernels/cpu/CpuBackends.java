package dev.sheaf.kernels.cpu;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Router;
import dev.sheaf.kernels.cpu.internal.lapack.LapackBackend;
import java.util.List;

/** The backends that run on the CPU. */
public final class CpuBackends {
    private static final Backend LAPACK = new LapackBackend();

    private CpuBackends() {}

    /** LAPACK, a matrix at a time. It takes every problem, and loads OpenBLAS when it prepares its first kernel. */
    public static Backend lapack() {
        return LAPACK;
    }

    /** The fastest CPU backend for each problem. */
    public static Router router() {
        return new Router(List.of(LAPACK));
    }
}
