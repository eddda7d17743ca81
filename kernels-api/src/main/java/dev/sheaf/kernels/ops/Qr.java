package dev.sheaf.kernels.ops;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Shape;
import java.util.ArrayList;
import java.util.List;

/**
 * Householder QR with LAPACK's signs, as geqrf or geqp3 and then orgqr.
 *
 * @param pivoting whether to pivot columns and add the output {@code permutation}: {@code a[:, permutation] = Q R}
 */
public record Qr(Mode mode, boolean pivoting) implements Operation {
    /** The outputs for an m x n matrix, with k = min(m, n). */
    public enum Mode {
        /** {@code q} m x k and {@code r} k x n. */
        REDUCED,
        /** {@code q} m x m and {@code r} m x n. */
        COMPLETE,
        /** {@code r} k x n. */
        R,
        /** {@code reflectors} m x n and {@code tau} k x 1, as geqrf leaves them. */
        RAW
    }

    @Override
    public List<Output> outputs(ElementType type, List<Shape> shapes) {
        Shape a = shapes.get(0);
        int inner = mode == Mode.COMPLETE ? a.rows() : a.min();
        Output r = Output.matrix("r", type, inner, a.cols());
        List<Output> outputs = new ArrayList<>(
                switch (mode) {
                    case REDUCED, COMPLETE -> List.of(Output.matrix("q", type, a.rows(), inner), r);
                    case R -> List.of(r);
                    case RAW ->
                        List.of(
                                Output.matrix("reflectors", type, a.rows(), a.cols()),
                                Output.matrix("tau", type, a.min(), 1));
                });
        if (pivoting) {
            outputs.add(Output.array("permutation", ElementType.I32, a.cols()));
        }
        return outputs;
    }
}
