package dev.sheaf.kernels.cpu.internal.lapack.product;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Arena;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Complex;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Matrix;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Lapack;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.cpu.internal.lapack.steps.MatrixSolver;
import dev.sheaf.kernels.ops.Gemm;
import dev.sheaf.kernels.ops.Matmul;
import dev.sheaf.kernels.ops.Transpose;
import java.util.List;

/**
 * Matrix products: gemv if either factor is a vector, and gemm if not. Read as column-major, a row-major matrix is its
 * own transpose, so plain copies serve to compute P^T = op(B)^T op(A)^T. BLAS cannot hang, and gets NaN unscreened.
 *
 * <p>The error of BLAS's running sums grows in proportion to their length. So a long inner dimension is cut into
 * slices, whose products are added with Kahan's compensation.
 */
public final class ProductSolver implements MatrixSolver {
    /** The longest inner dimension that is not cut, and the longest slice. */
    private static final int MOST_TERMS = 1024;

    /** The length of a slice for each row or column of a thin product, which is cheap to add to the total. */
    private static final int TERMS_PER_LINE = 256;

    private final Matmul options;
    private final int slices;
    private final int sliceLength;
    private final boolean byVector;
    private final Matrix a;
    private final Matrix b;
    private final Matrix product;
    private final Routine multiply;

    public ProductSolver(Problem problem, Arena arena, Lapack lapack) {
        options = problem.operation() instanceof Gemm gemm ? gemm.matmul() : (Matmul) problem.operation();
        Transpose opA = options.transposeA();
        Transpose opB = options.transposeB();
        Shape shape = problem.outputs().get(0).shape();
        int terms = opA.apply(problem.shape()).cols();
        long longest = Math.min(MOST_TERMS, (long) TERMS_PER_LINE * shape.min());
        slices = isLong(terms) && longest > 0 ? (int) ((terms - 1) / longest + 1) : 1;
        sliceLength = (terms + slices - 1) / slices;
        a = arena.matrix(opA.apply(new Shape(sliceLength, shape.rows())));
        b = arena.matrix(opB.apply(new Shape(shape.cols(), sliceLength)));
        product = arena.matrix(Transpose.T.apply(shape));
        byVector = product.min() == 1;
        if (!byVector) {
            multiply =
                    lapack.blas().gemm(Complex.ONE, opB, b, opA, a, slices == 1 ? Complex.ZERO : Complex.ONE, product);
        } else if (product.rows() == 1) {
            multiply = lapack.blas()
                    .gemv(Complex.ONE, opA == Transpose.NONE ? Transpose.T : Transpose.NONE, a, b, product);
        } else {
            multiply = lapack.blas()
                    .gemv(Complex.ONE, opB == Transpose.NONE ? Transpose.NONE : Transpose.T, b, a, product);
        }
    }

    /** Whether an inner dimension is cut into slices. */
    public static boolean isLong(int terms) {
        return terms > MOST_TERMS;
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        Batch target = result.get("product");
        if (byVector || slices > 1) {
            product.clear();
        }
        for (int slice = 0; slice < slices; slice++) {
            loadSlice(arguments, matrix, slice * sliceLength);
            multiply.run();
            if (slices == 1) {
                product.copyTransposedTo(target, matrix);
            } else {
                addToTotal(target, matrix, slice == 0);
            }
        }
        if (result.problem().operation() instanceof Gemm gemm) {
            combine(gemm, arguments.get(2), target, matrix);
        }
        return Status.OK;
    }

    private void loadSlice(List<Batch> arguments, int matrix, int first) {
        boolean plainA = options.transposeA() == Transpose.NONE;
        boolean plainB = options.transposeB() == Transpose.NONE;
        a.copyTransposedFrom(arguments.get(0), matrix, plainA ? 0 : first, plainA ? first : 0);
        b.copyTransposedFrom(arguments.get(1), matrix, plainB ? first : 0, plainB ? 0 : first);
        // gemv can conjugate neither its vector nor a matrix that it does not transpose.
        if (byVector && options.transposeA() == Transpose.H) {
            a.conjugate();
        }
        if (byVector && options.transposeB() == Transpose.H) {
            b.conjugate();
        }
    }

    /** Moves {@link #product} to the total, but for what rounding loses there. BLAS adds the next slice to that. */
    private void addToTotal(Batch total, int matrix, boolean first) {
        boolean single = total.type().isSingle();
        for (int i = 0, length = total.stride(), at = matrix * length; i < length; i++, at++) {
            double before = first ? 0 : single ? total.floats()[at] : total.doubles()[at];
            double term = product.part(i);
            double after = single ? (float) (before + term) : before + term;
            if (single) {
                total.floats()[at] = (float) after;
            } else {
                total.doubles()[at] = after;
            }
            product.setPart(i, Double.isFinite(after) ? term - (after - before) : 0);
        }
    }

    /** P = alpha P + beta C. Given alpha = 0, BLAS would skip the product and so lose its NaNs. */
    private static void combine(Gemm gemm, Batch c, Batch product, int matrix) {
        double alpha = gemm.alpha();
        double beta = gemm.beta();
        for (int at = product.start(matrix), in = c.start(matrix), end = at + c.stride(); at < end; at++, in++) {
            product.set(at, alpha * product.get(at) + (beta == 0 ? 0 : beta * c.get(in)));
        }
    }
}
