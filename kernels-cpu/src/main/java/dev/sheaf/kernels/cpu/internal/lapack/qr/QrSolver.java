package dev.sheaf.kernels.cpu.internal.lapack.qr;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Indices;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Region;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Lapack;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.cpu.internal.lapack.steps.MatrixSolver;
import dev.sheaf.kernels.cpu.internal.lapack.steps.Scaling;
import dev.sheaf.kernels.ops.Qr;
import java.util.List;

/** Householder QR: {@link BlockedQr}, or with pivoting geqp3. */
public final class QrSolver implements MatrixSolver {
    private final Qr options;
    private final Matrix a;
    private final Matrix q;
    private final Matrix tau;
    private final Indices permutation;
    private final Routine factor;
    private final Routine formQ;

    public QrSolver(Problem problem, Arena arena, Lapack lapack) {
        options = (Qr) problem.operation();
        Shape shape = problem.shape();
        int width = options.mode() == Qr.Mode.COMPLETE ? shape.rows() : shape.min();
        // Q is formed in place, over the reflectors.
        Matrix shared = arena.matrix(shape.rows(), Math.max(shape.cols(), width));
        a = shared.corner(shape.rows(), shape.cols());
        q = shared.corner(shape.rows(), width);
        tau = arena.matrix(shape.min(), 1);
        permutation = arena.indices(shape.cols());
        BlockedQr qr = new BlockedQr(arena, lapack);
        factor = options.pivoting() ? lapack.orthogonal().geqp3(a, permutation, tau) : qr.factor(a, tau);
        formQ = qr.formQ(q, tau);
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        double largest = a.load(arguments.get(0), matrix);
        if (!Double.isFinite(largest)) {
            return Status.NON_FINITE;
        }
        int shift = Scaling.safeShift(a.type(), largest);
        a.scale(shift);
        factor.run();
        a.scale(Region.UPPER, -shift);

        if (options.pivoting()) {
            permutation.store(result.get("permutation"), matrix, 0);
        }
        boolean finite =
                switch (options.mode()) {
                    case RAW -> a.store(result.get("reflectors"), matrix) && tau.store(result.get("tau"), matrix);
                    case R -> a.store(result.get("r"), matrix, Region.UPPER);
                    case REDUCED, COMPLETE ->
                        a.store(result.get("r"), matrix, Region.UPPER)
                                && formQ.run()
                                && q.store(result.get("q"), matrix);
                };
        return finite ? Status.OK : Status.OVERFLOW;
    }
}
