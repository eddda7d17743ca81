package dev.sheaf.kernels.gpu.internal.plan;

import static dev.sheaf.kernels.gpu.internal.plan.Parameters.flag;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.ops.Cholesky;
import dev.sheaf.kernels.ops.Eigh;
import dev.sheaf.kernels.ops.Inverse;
import dev.sheaf.kernels.ops.Side;
import dev.sheaf.kernels.ops.Solve;
import dev.sheaf.kernels.ops.Svd;
import dev.sheaf.kernels.ops.Transpose;
import dev.sheaf.kernels.ops.TriangularSolve;
import java.util.List;
import java.util.Optional;

/** The operations on a square matrix of order {@code n}. Large ones stay with LAPACK. */
record SquarePlan(ElementType type, int n, long entriesOfB) {
    SquarePlan(Problem problem) {
        this(
                problem.type(),
                problem.shape().rows(),
                problem.shapes().size() > 1 ? problem.shapes().get(1).size() : 0);
    }

    Optional<Plan> of(Cholesky cholesky) {
        String operation = "Cholesky<" + arguments(Tuning.threadPerRow(n)) + ">";
        return plan("cholesky.cuh", operation, 0, List.of(flag(cholesky.lower()), flag(cholesky.symmetrize())));
    }

    /** X op(A) = B is op(A)^T X^T = B^T, and conj(M) y = c is M conj(y) = conj(c). */
    Optional<Plan> of(TriangularSolve solve) {
        boolean right = solve.side() == Side.RIGHT;
        List<Integer> options = List.of(
                flag(solve.lower()),
                flag(solve.unitDiagonal()),
                flag(right == (solve.transpose() == Transpose.NONE)),
                flag(right),
                flag(solve.transpose() == Transpose.H));
        String operation = "TriangularSolve<" + arguments(Tuning.threadPerRow(n)) + ", " + column() + ">";
        return plan("triangular_solve.cuh", operation, sides(), options);
    }

    Optional<Plan> of(Solve solve) {
        boolean definite = solve.assume() == Solve.Assume.POSITIVE_DEFINITE;
        String operation = "Solve<" + arguments(Tuning.byRows(type, n, n)) + ", " + column() + ">";
        return plan("solve.cuh", operation, sides(), List.of(flag(solve.estimateCondition()), flag(definite)));
    }

    Optional<Plan> of(Inverse inverse) {
        String operation = "Inverse<" + arguments(Tuning.byRows(type, n, n)) + ">";
        return plan("solve.cuh", operation, 0, List.of(flag(inverse.estimateCondition())));
    }

    Optional<Plan> of(Eigh eigh) {
        List<Integer> options = List.of(flag(eigh.lower()), flag(eigh.vectors()), flag(eigh.top() != Eigh.ALL));
        String operation = "Eigh<" + arguments(Tuning.byPairs(type, n, n)) + ">";
        return plan("eigh.cuh", operation, new Parameters(n, n, Math.min(eigh.top(), n), Svd.SIGN_THRESHOLD, options));
    }

    private int sides() {
        return (int) (entriesOfB / n);
    }

    private String column() {
        return Tuning.spreadsSides(n, sides()) ? "SpreadColumn" : "PrivateColumn";
    }

    private String arguments(Tuning.Team team) {
        return SizeClass.of(n, n, 0, team).arguments(type);
    }

    private Optional<Plan> plan(String header, String operation, int extra, List<Integer> options) {
        return plan(header, operation, new Parameters(n, n, extra, 0, options));
    }

    private Optional<Plan> plan(String header, String operation, Parameters parameters) {
        return n <= Tuning.MOST_ORDER && Tuning.isBatched(n, sides())
                ? Optional.of(Plan.batched(header, operation, parameters))
                : Optional.empty();
    }
}
