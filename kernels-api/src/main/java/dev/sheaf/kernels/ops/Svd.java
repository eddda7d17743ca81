package dev.sheaf.kernels.ops;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Shape;
import java.util.List;

/**
 * Singular value decomposition: {@code a = u diag(s) vh}, with {@code s} descending.
 *
 * <p>{@code u} and {@code vh} are orthonormal for singular input too. In each row of {@code vh}, the first entry whose
 * magnitude is at least {@link #SIGN_THRESHOLD} of the largest is real and positive.
 *
 * @param top the most triplets to keep, or {@link #ALL}; any other value overrides {@link Vectors#FULL}
 */
public record Svd(Vectors vectors, int top, Algorithm algorithm) implements Operation {
    /** The value of {@code top} that keeps every triplet. */
    public static final int ALL = Integer.MAX_VALUE;

    /** Below 1, because a sign taken from the largest entry itself would flip on ties. */
    public static final double SIGN_THRESHOLD = 0.9;

    /** The singular vectors to compute. */
    public enum Vectors {
        NONE,
        THIN,
        FULL
    }

    /** The method. All but {@code AUTO} run on LAPACK. */
    public enum Algorithm {
        AUTO,
        /** gesdd. */
        DIVIDE_AND_CONQUER,
        /** gesvd. */
        QR
    }

    /** Checks {@code top}. */
    public Svd {
        checkTop(top);
        if (top != ALL && vectors == Vectors.FULL) {
            vectors = Vectors.THIN;
        }
    }

    /** Every triplet, by the fastest method. */
    public Svd(Vectors vectors) {
        this(vectors, ALL, Algorithm.AUTO);
    }

    static void checkTop(int top) {
        if (top < 0) {
            throw new IllegalArgumentException("top must be 0 or more, not " + top);
        }
    }

    @Override
    public List<Output> outputs(ElementType type, List<Shape> shapes) {
        Shape a = shapes.get(0);
        int kept = Math.min(top, a.min());
        Output s = Output.array("s", type.real(), kept);
        if (vectors == Vectors.NONE) {
            return List.of(s);
        }
        boolean full = vectors == Vectors.FULL;
        return List.of(
                Output.matrix("u", type, a.rows(), full ? a.rows() : kept),
                s,
                Output.matrix("vh", type, full ? a.cols() : kept, a.cols()));
    }
}
