package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.ops.Gemm;
import dev.sheaf.kernels.ops.Matmul;
import dev.sheaf.kernels.ops.Transpose;
import java.util.List;

/**
 * Matrix products: gemv if either factor is a vector, and gemm if not. Read as column-major, a row-major matrix is its
 * own transpose, so plain copies serve to compute P^T = op(B)^T op(A)^T. BLAS cannot hang, and gets NaN unscreened.
 */
final class ProductSolver implements Solver {
    private final Matmul options;
    private final boolean byVector;
    private final Matrix a;
    private final Matrix b;
    private final Matrix product;
    private final Routine multiply;

    ProductSolver(Problem problem, Arena arena, Lapack lapack) {
        options = problem.operation() instanceof Gemm gemm ? gemm.matmul() : (Matmul) problem.operation();
        a = arena.matrix(Transpose.T.apply(problem.shape()));
        b = arena.matrix(Transpose.T.apply(problem.shapes().get(1)));
        product = arena.matrix(Transpose.T.apply(problem.outputs().get(0).shape()));
        byVector = product.min() == 1;
        Transpose opA = options.transposeA();
        Transpose opB = options.transposeB();
        if (!byVector) {
            multiply = lapack.blas().gemm(Complex.ONE, opB, b, opA, a, Complex.ZERO, product);
        } else if (product.rows() == 1) {
            multiply = lapack.blas().gemv(opA == Transpose.NONE ? Transpose.T : Transpose.NONE, a, b, product);
        } else {
            multiply = lapack.blas().gemv(opB == Transpose.NONE ? Transpose.NONE : Transpose.T, b, a, product);
        }
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        a.copyTransposedFrom(arguments.get(0), matrix);
        b.copyTransposedFrom(arguments.get(1), matrix);
        if (byVector) {
            prepareForGemv();
        }
        multiply.run();
        Batch target = result.get("product");
        product.copyTransposedTo(target, matrix);
        if (result.problem().operation() instanceof Gemm gemm) {
            combine(gemm, arguments.get(2), target, matrix);
        }
        return Status.OK;
    }

    /** gemv adds to its output, and can conjugate neither its vector nor a matrix that it does not transpose. */
    private void prepareForGemv() {
        product.clear();
        if (options.transposeA() == Transpose.H) {
            a.conjugate();
        }
        if (options.transposeB() == Transpose.H) {
            b.conjugate();
        }
    }

    /** P = alpha P + beta C. Given alpha = 0, BLAS would skip the product and so lose its NaNs. */
    private static void combine(Gemm gemm, Batch c, Batch product, int matrix) {
        double alpha = gemm.alpha();
        double beta = gemm.beta();
        for (int i = matrix * c.stride(), end = i + c.stride(); i < end; i++) {
            if (c.type().isSingle()) {
                product.floats()[i] = (float) (alpha * product.floats()[i] + (beta == 0 ? 0 : beta * c.floats()[i]));
            } else {
                product.doubles()[i] = alpha * product.doubles()[i] + (beta == 0 ? 0 : beta * c.doubles()[i]);
            }
        }
    }
}
