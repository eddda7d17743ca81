package dev.sheaf.kernels.ops;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Shape;
import java.util.List;

/**
 * LU factorisation, as LAPACK's getrf: {@code a[permutation] = L U}.
 *
 * <p>The outputs are {@code lu} (both factors, packed), {@code pivots} (1-based row swaps), {@code permutation}
 * (0-based) and {@code info}: 0, or the 1-based step of the first pivot that is exactly zero. Such a matrix is {@code
 * SINGULAR} but keeps its outputs, except that without pivoting a zero pivot above a non-zero entry makes {@code lu}
 * NaN.
 *
 * @param pivoting whether each step takes the first entry of largest |re| + |im| as its pivot
 */
public record Lu(boolean pivoting) implements Operation {
    @Override
    public List<Output> outputs(ElementType type, List<Shape> shapes) {
        Shape a = shapes.get(0);
        return List.of(
                Output.matrix("lu", type, a.rows(), a.cols()),
                Output.array("pivots", ElementType.I32, a.min()),
                Output.array("permutation", ElementType.I32, a.rows()),
                Output.scalar("info", ElementType.I32));
    }
}
