package dev.sheaf.kernels.ops;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Shape;
import java.util.List;

/** The {@code product} {@code op(a) op(b)}, as BLAS's gemm and gemv. NaN and infinity propagate, with status {@code OK}. */
public record Matmul(Transpose transposeA, Transpose transposeB) implements Operation {
    @Override
    public int arity() {
        return 2;
    }

    @Override
    public List<Output> outputs(ElementType type, List<Shape> shapes) {
        Shape a = transposeA.apply(shapes.get(0));
        Shape b = transposeB.apply(shapes.get(1));
        Shapes.require(
                a.cols() == b.rows(),
                "a",
                shapes.get(0),
                "b",
                shapes.get(1),
                "the inner dimensions, " + a.cols() + " and " + b.rows() + ", differ");
        return List.of(Output.matrix("product", type, a.rows(), b.cols()));
    }
}
