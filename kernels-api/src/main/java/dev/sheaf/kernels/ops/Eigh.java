package dev.sheaf.kernels.ops;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Shape;
import java.util.List;

/**
 * The eigenvalues {@code w}, ascending, and eigenvectors {@code v} of a symmetric or Hermitian matrix, as LAPACK's
 * syevd and heevd. The columns of {@code v} are signed as the rows of {@link Svd}'s {@code vh}. The imaginary
 * parts of the diagonal must be finite, and count as zero.
 *
 * @param lower which triangle to read
 * @param top {@link #ALL}, or the most pairs to keep: the algebraically largest, with {@code w} then descending
 */
public record Eigh(boolean lower, boolean vectors, int top) implements Operation {
    /** The value of {@code top} that keeps every pair, ascending. */
    public static final int ALL = Integer.MAX_VALUE;

    /** Checks {@code top}. */
    public Eigh {
        Svd.checkTop(top);
    }

    @Override
    public List<Output> outputs(ElementType type, List<Shape> shapes) {
        int n = Shapes.order(shapes.get(0));
        int kept = Math.min(top, n);
        Output w = Output.array("w", type.real(), kept);
        return vectors ? List.of(w, Output.matrix("v", type, n, kept)) : List.of(w);
    }
}
