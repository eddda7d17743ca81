package dev.sheaf.kernels.ops;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Shape;
import java.util.List;

/**
 * The matrix {@code q} of {@code reflectors} and {@code tau}, as LAPACK's orgqr and ungqr. It has the shape of {@code
 * reflectors}, of which only the entries below the diagonal of the first {@code tau.length} columns are read.
 */
public record HouseholderProduct() implements Operation {
    @Override
    public int arity() {
        return 2;
    }

    @Override
    public List<Output> outputs(ElementType type, List<Shape> shapes) {
        Shape v = shapes.get(0);
        Shape tau = shapes.get(1);
        Shapes.require(
                v.rows() >= v.cols() && v.cols() >= Shapes.length("tau", tau),
                "reflectors",
                v,
                "tau",
                tau,
                "reflectors must not be wide, and needs a column for each entry of tau");
        return List.of(Output.matrix("q", type, v.rows(), v.cols()));
    }
}
