package dev.sheaf.kernels.ops;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Shape;
import java.util.ArrayList;
import java.util.List;

/**
 * The eigenvalues {@code w} (n x 1) of a general matrix, with its left and right eigenvectors {@code vl} and {@code vr},
 * as LAPACK's geev. All are complex, and the vectors are columns of unit 2-norm.
 */
public record Eig(boolean leftVectors, boolean rightVectors) implements Operation {
    @Override
    public List<Output> outputs(ElementType type, List<Shape> shapes) {
        int n = Shapes.order(shapes.get(0));
        ElementType complex = ElementType.of(type.isSingle(), true);
        List<Output> outputs = new ArrayList<>(List.of(Output.matrix("w", complex, n, 1)));
        if (leftVectors) {
            outputs.add(Output.matrix("vl", complex, n, n));
        }
        if (rightVectors) {
            outputs.add(Output.matrix("vr", complex, n, n));
        }
        return outputs;
    }
}
