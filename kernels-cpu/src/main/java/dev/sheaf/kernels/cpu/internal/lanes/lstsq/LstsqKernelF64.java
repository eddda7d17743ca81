package dev.sheaf.kernels.cpu.internal.lanes.lstsq;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.FiniteCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ProductsF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ScalesF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.ReflectorsF64;
import dev.sheaf.kernels.ops.Lstsq;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@link Lstsq} on lanes. Every driver reduces the problem to a triangle, T y = c:
 *
 * <pre>
 * m >= n:  A   = Q R,  T = R,    c = Q^T B,  X = y
 * m <  n:  A^T = Q R,  T = R^T,  c = B,      X = Q y
 * </pre>
 *
 * <p>gels then tests the rank of R, and the other drivers take its singular values.
 */
public final class LstsqKernelF64 extends PackKernelF64 {
    private static final int SOLUTION = 0;
    private static final int RESIDUALS = 1;
    private static final int RANK = 2;
    private static final int SINGULAR_VALUES = 3;

    private final Lstsq operation;
    private final boolean wide;
    private final boolean computesResiduals;
    private final int order;
    private final PackF64 a;
    private final PackF64 b;
    private final PackF64 x;
    private final PackF64 residuals;

    /** A or its transpose, whichever is not wide. */
    private final PackF64 tall;

    /** Under gels each column of {@link #tall} has its own scale. That would change the singular values. */
    private final ScalesF64 scalesOfA;

    private final ScalesF64 scalesOfB;

    /** {@link #factors}, and for m >= n {@link #sides} beside them, so that one pass of a reflector serves both. */
    private final PackF64 augmented;

    private final PackF64 factors;
    private final ReflectorsF64 qr;

    /** max(m, n) rows that hold the scaled B, and later X. */
    private final PackF64 sides;

    private final PackF64 scaledB;
    private final PackF64 transposedB;
    private final PackF64 transposedScaledB;

    /** The rows of {@link #sides} that hold c, and later y. */
    private final PackF64 c;

    /** T and c, seen so that T is lower triangular. */
    private final PackF64 lowerT;

    private final PackF64 lowerC;
    private final @Nullable DeficiencyTestF64 deficiency;
    private final @Nullable TruncatedSolverF64 truncated;
    private final FiniteCheckF64 finite;
    private final PackingF64 inputOfA;
    private final PackingF64 inputOfB;
    private final PackingF64 outputOfX;
    private final PackingF64 outputOfResiduals;

    /** Allocates the scratch space. */
    public LstsqKernelF64(Lstsq operation, Problem problem) {
        Shape shape = problem.shape();
        int count = problem.shapes().get(1).cols();
        boolean gels = !operation.computesRank();
        this.operation = operation;
        wide = shape.rows() < shape.cols();
        computesResiduals = operation.computesResiduals(shape);
        order = shape.min();
        tall = PackF64.tiled(shape.max(), order);
        a = wide ? tall.transposed() : tall;
        b = PackF64.tiled(shape.rows(), count);
        residuals = PackF64.dense(1, count);
        scalesOfA = gels ? ScalesF64.perColumn(order) : ScalesF64.uniform(order);
        scalesOfB = ScalesF64.perColumn(count);
        augmented = PackF64.tiled(shape.max(), wide ? order : order + count);
        factors = augmented.block(0, 0, shape.max(), order);
        qr = new ReflectorsF64(factors);
        sides = wide ? PackF64.tiled(shape.max(), count) : augmented.block(0, order, shape.max(), count);
        x = sides.block(0, 0, shape.cols(), count);
        finite = new FiniteCheckF64(x);
        inputOfA = new PackingF64(a);
        inputOfB = new PackingF64(b);
        outputOfX = new PackingF64(x);
        outputOfResiduals = new PackingF64(residuals);
        scaledB = sides.block(0, 0, shape.rows(), count);
        transposedB = b.transposed();
        transposedScaledB = scaledB.transposed();
        c = sides.block(0, 0, order, count);
        PackF64 r = factors.block(0, 0, order, order);
        lowerT = wide ? r.transposed() : r.reversed();
        lowerC = wide ? c : c.reversed();
        ElementType type = problem.type();
        deficiency = gels ? new DeficiencyTestF64(r, (double) Lstsq.deficiencyThreshold(type, shape)) : null;
        truncated = gels ? null : new TruncatedSolverF64(r, wide, count, (double) operation.cutoff(type, shape));
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        inputOfA.pack(arguments.get(0), first, count);
        inputOfB.pack(arguments.get(1), first, count);
        scale();
        qr.factor(augmented);
        solveTriangle(count);
        if (wide) {
            qr.multiply(sides);
        }
        if (!scalesOfA.allOne() || !scalesOfB.allOne()) {
            unscaleSolution(count);
        }
        finite.scan();
        outputOfX.unpack(result.get(SOLUTION), first, count);
        if (computesResiduals) {
            writeResiduals(result.get(RESIDUALS), first, count);
        }
        for (int lane = 0; lane < count; lane++) {
            int matrix = first + lane;
            Status status = finish(lane, result, matrix);
            if (status == Status.OK) {
                result.setStatus(matrix, status);
            } else {
                boolean badInput = causeOfNonFinite(arguments, matrix) == Status.NON_FINITE;
                result.fail(matrix, badInput ? Status.NON_FINITE : status);
            }
        }
    }

    private void scale() {
        scalesOfA.measure(tall);
        scalesOfA.divide(tall, factors);
        if (wide) {
            sides.setZero();
        }
        PackF64 source = b;
        if (scalesEquations()) {
            scalesOfA.divide(transposedB, transposedScaledB);
            source = scaledB;
        }
        scalesOfB.measure(source);
        scalesOfB.divide(source, scaledB);
    }

    /** Whether A's scales belong to its rows. They then divide B, and leave X as it is. */
    private boolean scalesEquations() {
        return wide && deficiency != null;
    }

    private void solveTriangle(int count) {
        if (truncated != null) {
            truncated.solve(c, count);
        }
        ProductsF64.solveLower(lowerT, lowerC);
        if (truncated != null) {
            truncated.overrule(c, count);
        }
        if (deficiency != null) {
            deficiency.run();
        }
    }

    /** The ratio of two scales can be out of range when the solution is not, so it is applied as an exponent. */
    private void unscaleSolution(int count) {
        for (int row = 0; row < x.rows(); row++) {
            for (int col = 0; col < x.cols(); col++) {
                for (int lane = 0; lane < count; lane++) {
                    double up = scalesOfB.get(col, lane);
                    double down = scalesEquations() ? 1 : scalesOfA.get(wide ? 0 : row, lane);
                    double scaled = x.get(row, col, lane);
                    x.set(row, col, lane, Math.scalb(scaled, Math.getExponent(up) - Math.getExponent(down)));
                }
            }
        }
    }

    private void writeResiduals(Batch target, int first, int count) {
        ProductsF64.subtractProduct(b, a, x);
        for (int col = 0; col < b.cols(); col++) {
            ProductsF64.sumSquares(b, b.rows(), col, residuals);
        }
        double[] sums = residuals.data();
        for (int at = 0; at < sums.length; at++) {
            // From finite A, B and X, only a sum that overflowed can be NaN.
            if (Double.isNaN(sums[at])) {
                sums[at] = Double.POSITIVE_INFINITY;
            }
        }
        outputOfResiduals.unpack(target, first, count);
    }

    /** Writes the rank and the singular values. NaN or infinity in A fails the rank test of gels. */
    private Status finish(int lane, Result result, int matrix) {
        if (deficiency != null && !deficiency.passed(lane)) {
            return Status.RANK_DEFICIENT;
        }
        if (truncated != null) {
            double scale = scalesOfA.get(0, lane);
            if (!Double.isFinite(scale)) {
                return Status.NON_FINITE;
            }
            if (!truncated.svd().converged(lane)) {
                return Status.NO_CONVERGENCE;
            }
            result.get(RANK).ints()[matrix] = truncated.rank(lane);
            if (operation.computesSingularValues()) {
                double[] values = result.get(SINGULAR_VALUES).doubles();
                truncated.svd().writeValues(lane, scale, values, matrix * order, order);
                if (!Double.isFinite(values[matrix * order])) {
                    return Status.OVERFLOW;
                }
            }
        }
        return finite.passed(lane) && scalesOfB.areFinite(lane) ? Status.OK : Status.OVERFLOW;
    }
}
