package dev.sheaf.benchmarks.internal.peers;

import dev.sheaf.benchmarks.internal.workload.Workload;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.cpu.internal.lapack.library.OpenBlas;
import java.util.EnumSet;
import org.jspecify.annotations.Nullable;

/**
 * A plain loop over OpenBLAS: the column-major {@code _work} routines, with every native buffer reused, and no
 * transposing where the transposed problem serves.
 */
public final class OpenBlasPeer extends Peer {
    public static final String NAME = "openblas";

    public OpenBlasPeer() {
        super(NAME);
        OpenBlas.load();
    }

    @Override
    PeerLoop.@Nullable Factory loop(Workload workload, ElementType type, Shape shape) {
        boolean realOnly = workload == Workload.EIG || workload == Workload.POLAR;
        if (EnumSet.of(Workload.EXPM, Workload.UNPIVOTED_LU, Workload.SVDVALS, Workload.EIGVALSH, Workload.KALMAN)
                        .contains(workload)
                || (realOnly && type.isComplex())) {
            return null;
        }
        return problem -> type.isSingle()
                ? OpenBlasLoopsF32.create(workload, problem)
                : OpenBlasLoopsF64.create(workload, problem);
    }
}
