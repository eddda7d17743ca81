package dev.sheaf.kernels.ops;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Shape;
import java.util.List;

/**
 * The Schur form {@code a = z t z^H}, as LAPACK's gees. Real input gives the real form, with 2x2 blocks. Two blocks
 * that are too close for the sort to swap give {@code NO_CONVERGENCE}.
 */
public record Schur(boolean vectors, Sort sort) implements Operation {
    /** Which eigenvalues come first, under SciPy's names. */
    public enum Sort {
        NONE,
        /** Those with a real part below 0. */
        LHP,
        /** Those with a real part of 0 or more. */
        RHP,
        /** Those of magnitude 1 or less. */
        IUC,
        /** Those of magnitude above 1. */
        OUC;

        /** Whether this eigenvalue is among the first. */
        public boolean selects(double re, double im) {
            return switch (this) {
                case NONE -> false;
                case LHP -> re < 0;
                case RHP -> re >= 0;
                case IUC -> Math.hypot(re, im) <= 1;
                case OUC -> Math.hypot(re, im) > 1;
            };
        }
    }

    @Override
    public List<Output> outputs(ElementType type, List<Shape> shapes) {
        int n = Shapes.order(shapes.get(0));
        Output t = Output.matrix("t", type, n, n);
        return vectors ? List.of(t, Output.matrix("z", type, n, n)) : List.of(t);
    }
}
