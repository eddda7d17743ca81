package dev.sheaf.kernels.ops;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Shape;
import java.util.List;

/**
 * The reduction {@code a = q T q^H} of a symmetric or Hermitian matrix, as LAPACK's sytrd and orgtr. T is real, with
 * the diagonal {@code d} and {@code e} beside it.
 *
 * @param lower which triangle to read
 * @param raw whether to give sytrd's {@code reflectors} (n x n, zero in the other triangle) and {@code tau} (n - 1) in
 *     place of {@code q}
 */
public record Tridiagonalize(boolean lower, boolean raw) implements Operation {
    @Override
    public List<Output> outputs(ElementType type, List<Shape> shapes) {
        int n = Shapes.order(shapes.get(0));
        Output d = Output.array("d", type.real(), n);
        Output e = Output.array("e", type.real(), Math.max(n - 1, 0));
        return raw
                ? List.of(
                        d,
                        e,
                        Output.matrix("reflectors", type, n, n),
                        Output.matrix("tau", type, Math.max(n - 1, 0), 1))
                : List.of(d, e, Output.matrix("q", type, n, n));
    }
}
