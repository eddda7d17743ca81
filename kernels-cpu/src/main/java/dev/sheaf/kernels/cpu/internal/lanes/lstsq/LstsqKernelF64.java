package dev.sheaf.kernels.cpu.internal.lanes.lstsq;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.cpu.internal.lanes.pack.CopiesF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ProductsF64;
import dev.sheaf.kernels.cpu.internal.lanes.qr.ReflectorsF64;
import dev.sheaf.kernels.internal.Reuse;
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
 * <p>gels then tests the rank of R, and the other drivers take its singular values. While the packs of A repeat,
 * all of that is done once.
 */
public final class LstsqKernelF64 extends PackKernelF64 {
    private final boolean wide;
    private final Reuse reuse = new Reuse(WIDTH);
    private final PackingF64 inputOfA;
    private final PackingF64 inputOfB;
    private final ProblemScalingF64 scaling;

    /** What is factored, and for m >= n {@link #sides} beside it, so that one pass of a reflector serves both. */
    private final PackF64 augmented;

    private final ReflectorsF64 qr;

    /** max(m, n) rows that hold B, then c, then y, then X. */
    private final PackF64 sides;

    /** For m >= n, where B meets the reflectors of an earlier pack. Beside A, its first tile would overwrite R. */
    private final PackF64 sidesApart;

    private final PackF64 c;

    /** T and c, seen so that T is lower triangular. */
    private final PackF64 lowerT;

    private final PackF64 lowerC;
    private final @Nullable DeficiencyTestF64 deficiency;
    private final @Nullable TruncatedSolverF64 truncated;
    private final LstsqOutputsF64 outputs;

    /** Allocates the scratch space. */
    public LstsqKernelF64(Lstsq operation, Problem problem) {
        this(operation, problem, problem.shape());
    }

    /** For a problem that stands for one of the {@code original} shape, whose cutoffs hold. */
    LstsqKernelF64(Lstsq operation, Problem problem, Shape original) {
        Shape shape = problem.shape();
        ElementType type = problem.type();
        int order = shape.min();
        int width = problem.shapes().get(1).cols();
        boolean gels = operation.driver() == Lstsq.Driver.GELS;
        wide = shape.rows() < shape.cols();

        PackF64 tall = PackF64.tiled(shape.max(), order);
        PackF64 a = wide ? tall.transposed() : tall;
        PackF64 b = PackF64.tiled(shape.rows(), width);
        augmented = PackF64.tiled(shape.max(), wide ? order : order + width);
        sides = wide ? PackF64.tiled(shape.max(), width) : augmented.block(0, order, shape.max(), width);
        sidesApart = PackF64.tiled(wide ? 0 : shape.rows(), width);
        PackF64 factored = augmented.block(0, 0, shape.max(), order);
        PackF64 r = augmented.block(0, 0, order, order);
        c = sides.block(0, 0, order, width);
        PackF64 x = sides.block(0, 0, shape.cols(), width);
        lowerT = wide ? r.transposed() : r.reversed();
        lowerC = wide ? c : c.reversed();

        inputOfA = new PackingF64(a);
        inputOfB = new PackingF64(b);
        scaling = new ProblemScalingF64(tall, factored, b, sides.block(0, 0, shape.rows(), width), gels, 1);
        qr = new ReflectorsF64(factored);
        deficiency = gels ? new DeficiencyTestF64(r, (double) Lstsq.deficiencyThreshold(type, original)) : null;
        truncated = gels ? null : new TruncatedSolverF64(r, wide, width, (double) operation.cutoff(type, original));
        ResidualsF64 residuals = operation.computesResiduals(shape)
                ? new ResidualsF64(b, () -> ProductsF64.subtractProduct(b, a, x))
                : null;
        outputs = new LstsqOutputsF64(operation, x, new PackingF64(x), scaling, deficiency, truncated, residuals);
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        inputOfB.pack(arguments.get(1), first, count);
        if (wide) {
            sides.setZero();
        }
        if (reuse.holds(arguments.get(0), first, count)) {
            reuseFactors();
        } else {
            factor(arguments.get(0), first, count);
        }
        solveTriangle(count);
        if (wide) {
            qr.multiply(sides);
        }
        outputs.write(arguments, result, first, count);
    }

    private void factor(Batch a, int first, int count) {
        inputOfA.pack(a, first, count);
        scaling.scaleA();
        scaling.scaleB();
        qr.factor(augmented);
        if (truncated != null) {
            truncated.factor(count);
        }
        if (deficiency != null) {
            deficiency.run();
        }
    }

    private void reuseFactors() {
        scaling.scaleB();
        if (!wide) {
            CopiesF64.copy(sides, sidesApart);
            qr.replay(sidesApart);
            CopiesF64.copy(sidesApart, c);
        }
    }

    private void solveTriangle(int count) {
        if (truncated != null) {
            truncated.solve(c, count);
        }
        ProductsF64.solveLower(lowerT, lowerC);
        if (truncated != null) {
            truncated.overrule(c, count);
        }
    }
}
