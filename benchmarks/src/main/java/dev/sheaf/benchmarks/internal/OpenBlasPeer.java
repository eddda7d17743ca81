package dev.sheaf.benchmarks.internal;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.cpu.internal.lapack.OpenBlas;

/**
 * A plain loop over OpenBLAS: the column-major {@code _work} routines, with every native buffer reused, and no
 * transposing where the transposed problem serves.
 */
final class OpenBlasPeer extends Peer {
    OpenBlasPeer() {
        super("openblas");
        OpenBlas.load();
    }

    @Override
    Loop.Factory loop(Workload workload, ElementType type, Shape shape) {
        return problem -> type.isSingle()
                ? OpenBlasLoopsF32.create(workload, problem)
                : OpenBlasLoopsF64.create(workload, problem);
    }
}
