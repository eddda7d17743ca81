package dev.sheaf.kernels.ops;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Shape;
import java.util.List;

/**
 * The {@code inverse} of a square matrix.
 *
 * @param estimateCondition as in {@link Solve}
 */
public record Inverse(boolean estimateCondition) implements Operation {
    @Override
    public List<Output> outputs(ElementType type, List<Shape> shapes) {
        int n = Shapes.order(shapes.get(0));
        Output inverse = Output.matrix("inverse", type, n, n);
        return estimateCondition ? List.of(inverse, Output.scalar("rcond", type.real())) : List.of(inverse);
    }
}
