package dev.sheaf.kernels.ops;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Shape;
import java.util.List;

/**
 * The determinant: {@code det = sign * exp(logabsdet)}, with no overflow on the way. A zero pivot gives 0, 0 and minus
 * infinity. That is {@code OK}, and so is an infinite {@code det}.
 */
public record Det() implements Operation {
    @Override
    public List<Output> outputs(ElementType type, List<Shape> shapes) {
        Shapes.order(shapes.get(0));
        return List.of(
                Output.scalar("det", type), Output.scalar("sign", type), Output.scalar("logabsdet", type.real()));
    }
}
