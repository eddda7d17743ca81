package dev.sheaf.benchmarks.internal;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import org.jspecify.annotations.Nullable;

/** EJML's procedural interface, which is its fastest, with every decomposition and matrix reused. */
final class EjmlPeer extends Peer {
    EjmlPeer() {
        super("ejml");
    }

    @Override
    Loop.@Nullable Factory loop(Workload workload, ElementType type, Shape shape) {
        if (type.isComplex()) {
            return type.isSingle() ? EjmlLoopsC64.loop(workload, shape) : EjmlLoopsC128.loop(workload, shape);
        }
        return type.isSingle() ? EjmlLoopsF32.loop(workload) : EjmlLoopsF64.loop(workload);
    }
}
