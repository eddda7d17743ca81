package dev.sheaf.kernels.ops;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Shape;
import java.util.List;

/**
 * The reduction {@code a = q h q^H} to upper Hessenberg form, as LAPACK's gehrd and orghr.
 *
 * @param raw whether to give gehrd's {@code reflectors} (n x n) and {@code tau} (n - 1) in place of {@code h} and
 *     {@code q}
 */
public record Hessenberg(boolean raw) implements Operation {
    @Override
    public List<Output> outputs(ElementType type, List<Shape> shapes) {
        int n = Shapes.order(shapes.get(0));
        return raw
                ? List.of(Output.matrix("reflectors", type, n, n), Output.matrix("tau", type, Math.max(n - 1, 0), 1))
                : List.of(Output.matrix("h", type, n, n), Output.matrix("q", type, n, n));
    }
}
