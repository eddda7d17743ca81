package dev.sheaf.kernels.cpu.internal.lanes;

import dev.sheaf.formats.SizeCheck;
import dev.sheaf.formats.mtx.MatrixMarket;
import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.conformance.Conformance;
import dev.sheaf.kernels.ops.Svd;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

@AtEachWidth
class LanesConformanceTest extends Conformance {
    @Override
    protected Backend backend() {
        return new LanesBackend();
    }

    @Override
    protected Batch readMatrixMarket(InputStream file) throws IOException {
        return MatrixMarket.read(file, SizeCheck.NONE);
    }

    @Override
    protected Object method(Problem problem) {
        Shape a = problem.shape();
        boolean svd = problem.operation() instanceof Svd;
        return backend().supports(problem)
                ? List.of(
                        LanesTuning.foldsRows(problem),
                        LanesTuning.reflectsAsRows(a.max()),
                        svd && LanesTuning.sweepsTwoPacks(a),
                        svd && LanesTuning.reducesToTriangleFirst(a))
                : "lapack";
    }

    /** Every remainder of a tile, columns that end just past a block of sums, and a fold that ends in part of a block. */
    @Override
    protected List<Shape> extraShapes() {
        return List.of(new Shape(6, 6), new Shape(7, 7), new Shape(34, 5), new Shape(1024, 2), new Shape(530, 7));
    }
}
