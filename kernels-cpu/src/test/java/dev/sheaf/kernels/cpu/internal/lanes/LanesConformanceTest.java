package dev.sheaf.kernels.cpu.internal.lanes;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.conformance.Conformance;
import java.util.List;

@AtEachWidth
class LanesConformanceTest extends Conformance {
    @Override
    protected Backend backend() {
        return new LanesBackend();
    }

    /** Every remainder of a tile, and columns that end just past a block of sums. */
    @Override
    protected List<Shape> extraShapes() {
        return List.of(new Shape(6, 6), new Shape(7, 7), new Shape(34, 5), new Shape(1024, 2));
    }
}
