package dev.sheaf.kernels.ops;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Shape;
import java.util.List;

/**
 * The {@code product} {@code alpha op(a) op(b) + beta c}, as BLAS's gemm. NaN and infinity propagate, with status {@code
 * OK}, except that beta = 0 never reads {@code c}. Unlike in BLAS, alpha = 0 still reads {@code a} and {@code b}.
 */
public record Gemm(Matmul matmul, double alpha, double beta) implements Operation {
    @Override
    public int arity() {
        return 3;
    }

    @Override
    public List<Output> outputs(ElementType type, List<Shape> shapes) {
        List<Output> outputs = matmul.outputs(type, shapes);
        Shape product = outputs.get(0).shape();
        Shapes.require(
                product.equals(shapes.get(2)), "the product", product, "c", shapes.get(2), "they must be the same");
        return outputs;
    }
}
