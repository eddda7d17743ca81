package dev.sheaf.kernels.cpu.internal.lanes.lstsq;

import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ScalesF64;
import java.util.Arrays;

/**
 * Scales A and B, and undoes that in X. Each column of B has its own scale. Under gels so has each column of A, or each
 * row when A is wide. The other drivers need A's singular values, so it has one scale.
 */
final class ProblemScalingF64 {
    private final PackF64 tall;
    private final PackF64 scaledTall;
    private final PackF64 b;
    private final PackF64 scaledB;

    /** The transpose of each part of B, before and after scaling. */
    private final PackF64[] equations;

    private final PackF64[] scaledEquations;
    private final ScalesF64 scalesOfA;
    private final ScalesF64 scalesOfB;

    /** Whether A's scales belong to its rows. They then divide B, and leave X as it is. */
    private final boolean scalesEquations;

    private final boolean scalesUnknowns;

    /** {@code tall} is A or its transpose, whichever is not wide. Each pack stacks this many {@code parts}. */
    ProblemScalingF64(PackF64 tall, PackF64 scaledTall, PackF64 b, PackF64 scaledB, boolean gels, int parts) {
        boolean wide = b.rows() < tall.rows();
        this.tall = tall;
        this.scaledTall = scaledTall;
        this.b = b;
        this.scaledB = scaledB;
        equations = transposedParts(b, parts);
        scaledEquations = transposedParts(scaledB, parts);
        scalesOfA = gels ? ScalesF64.perColumn(tall.cols()) : ScalesF64.uniform(tall.cols());
        scalesOfB = ScalesF64.perColumn(b.cols());
        scalesEquations = gels && wide;
        scalesUnknowns = gels && !wide;
    }

    /** Writes the scaled copy of A. */
    void scaleA() {
        scalesOfA.measure(tall);
        scalesOfA.divide(tall, scaledTall);
    }

    /** Writes the scaled copy of B, for the last A. */
    void scaleB() {
        PackF64 source = b;
        if (scalesEquations) {
            for (int part = 0; part < equations.length; part++) {
                scalesOfA.divide(equations[part], scaledEquations[part]);
            }
            source = scaledB;
        }
        scalesOfB.measure(source);
        scalesOfB.divide(source, scaledB);
    }

    /** The ratio of two scales can be out of range when the solution is not, so it is applied as an exponent. */
    void unscale(PackF64 x, int count) {
        if (scalesOfA.allOne() && scalesOfB.allOne()) {
            return;
        }
        for (int lane = 0; lane < count; lane++) {
            for (int row = 0; row < x.rows(); row++) {
                int unknown = row / equations.length;
                int down = scalesEquations ? 0 : Math.getExponent(scalesOfA.get(scalesUnknowns ? unknown : 0, lane));
                for (int col = 0; col < x.cols(); col++) {
                    int up = Math.getExponent(scalesOfB.get(col, lane));
                    x.set(row, col, lane, Math.scalb(x.get(row, col, lane), up - down));
                }
            }
        }
    }

    /** A's one scale, under the drivers other than gels. */
    double scaleOfA(int lane) {
        return scalesOfA.get(0, lane);
    }

    /** Whether a lane's scaled problem is finite. */
    boolean isFinite(int lane) {
        return scalesOfA.areFinite(lane) && scalesOfB.areFinite(lane);
    }

    private static PackF64[] transposedParts(PackF64 stack, int parts) {
        PackF64[] views = new PackF64[parts];
        Arrays.setAll(views, part -> stack.everyRow(part, parts).transposed());
        return views;
    }
}
