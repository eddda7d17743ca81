package dev.sheaf.kernels.ops;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Shape;
import java.util.List;

/**
 * Cholesky factorisation, as LAPACK's potrf: {@code a = L L^H} or {@code U^H U}.
 *
 * <p>The outputs are {@code factor}, with zeros in its other triangle, and {@code info}: 0, or the 1-based order of the
 * first leading minor that is not positive. Such a matrix is {@code NOT_POSITIVE_DEFINITE}, and keeps only its {@code
 * info}. The imaginary parts of the diagonal must be finite, and count as zero.
 *
 * @param lower which factor to give, and which triangle to read
 * @param symmetrize whether to factor (a + a^H) / 2, reading both triangles
 */
public record Cholesky(boolean lower, boolean symmetrize) implements Operation {
    @Override
    public List<Output> outputs(ElementType type, List<Shape> shapes) {
        int n = Shapes.order(shapes.get(0));
        return List.of(Output.matrix("factor", type, n, n), Output.scalar("info", ElementType.I32));
    }
}
