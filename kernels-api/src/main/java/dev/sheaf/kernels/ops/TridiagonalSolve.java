package dev.sheaf.kernels.ops;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Shape;
import java.util.List;

/**
 * The solution {@code x} of a tridiagonal system, as LAPACK's gtsv. The arguments are the columns {@code dl}, {@code d}
 * and {@code du}, and {@code b}. Each outer diagonal has n - 1 entries, or n with {@code dl[0]} and {@code du[n - 1]}
 * unread.
 *
 * @param perturbSingular whether to nudge pivots that are too small to divide by, as inverse iteration needs, where
 *     otherwise a zero pivot is {@code SINGULAR}
 */
public record TridiagonalSolve(boolean perturbSingular) implements Operation {
    @Override
    public int arity() {
        return 4;
    }

    @Override
    public List<Output> outputs(ElementType type, List<Shape> shapes) {
        Shape d = shapes.get(1);
        Shape b = shapes.get(3);
        checkOuter("dl", shapes.get(0), d);
        checkOuter("du", shapes.get(2), d);
        Shapes.require(d.rows() == b.rows(), "d", d, "b", b, "they need the same number of rows");
        return List.of(Output.matrix("x", type, b.rows(), b.cols()));
    }

    private static void checkOuter(String name, Shape outer, Shape d) {
        int missing = Shapes.length("d", d) - Shapes.length(name, outer);
        Shapes.require(
                missing == 0 || missing == 1, name, outer, "d", d, name + " must be as long as d, or one shorter");
    }
}
