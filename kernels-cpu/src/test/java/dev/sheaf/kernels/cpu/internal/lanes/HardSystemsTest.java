package dev.sheaf.kernels.cpu.internal.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.Batches;
import dev.sheaf.kernels.cpu.internal.lapack.LapackBackend;
import dev.sheaf.kernels.ops.Cholesky;
import dev.sheaf.kernels.ops.Det;
import dev.sheaf.kernels.ops.Eigh;
import dev.sheaf.kernels.ops.Inverse;
import dev.sheaf.kernels.ops.Matmul;
import dev.sheaf.kernels.ops.Qr;
import dev.sheaf.kernels.ops.Side;
import dev.sheaf.kernels.ops.Solve;
import dev.sheaf.kernels.ops.Transpose;
import dev.sheaf.kernels.ops.TriangularSolve;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Input aimed at the short cuts of the real solvers, eigh and products. */
@AtEachWidth
class HardSystemsTest {
    private final Backend lanes = new LanesBackend();
    private final Backend lapack = new LapackBackend();

    static List<Operation> onSquares() {
        return List.of(
                new Cholesky(true, false),
                new Cholesky(false, true),
                new Solve(Solve.Assume.GENERAL, false),
                new Solve(Solve.Assume.POSITIVE_DEFINITE, true),
                new Inverse(false),
                new Det(),
                new TriangularSolve(true, Side.LEFT, Transpose.NONE, true),
                new TriangularSolve(false, Side.RIGHT, Transpose.NONE, false),
                new Eigh(false, false, Eigh.ALL));
    }

    /** Most kernels look only where an infinity must end up, and here nothing but zeros carry it there. */
    @ParameterizedTest
    @MethodSource("onSquares")
    void anInfinityInAnyEntryGivesLapacksStatus(Operation operation) {
        Shape shape = new Shape(7, 7);
        int count = 49;
        Batch a = Batches.tabulate(
                ElementType.F64,
                shape,
                count,
                (matrix, row, col) -> row * 7 + col == matrix ? Double.POSITIVE_INFINITY : row == col ? 1 : 0);
        Batch[] arguments =
                Arrays.copyOf(new Batch[] {a, Batch.allocate(ElementType.F64, shape, count)}, operation.arity());
        Result actual = lanes.run(operation, arguments);
        Result expected = lapack.run(operation, arguments);
        for (int matrix = 0; matrix < count; matrix++) {
            assertThat(actual.status(matrix)).as("entry %d", matrix).isEqualTo(expected.status(matrix));
        }
    }

    /** The scales of the rows, the columns and the right-hand side each lie on both sides of what lanes take. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void solveKeepsItsDigitsAcrossTheEdgeOfTheModerateRange(boolean estimate) {
        int[] shifts = {-60, -43, -41, -39, 0, 39, 41, 43, 60};
        for (int ofRow : shifts) {
            for (int ofColumn : shifts) {
                int count = shifts.length;
                Batch a = Batches.tabulate(
                        ElementType.F32,
                        new Shape(2, 2),
                        count,
                        (matrix, row, col) -> Math.scalb(row == col ? 3d : 1d, row * ofRow + col * ofColumn));
                Batch b = Batches.tabulate(
                        ElementType.F32,
                        new Shape(2, 1),
                        count,
                        (matrix, row, col) -> Math.scalb(1d, row * ofRow + shifts[matrix]));
                Result result = lanes.run(new Solve(Solve.Assume.GENERAL, estimate), a, b);
                for (int matrix = 0; matrix < count; matrix++) {
                    for (int row = 0; row < 2; row++) {
                        assertThat(Math.scalb(result.get("x").real(matrix, row, 0), row * ofColumn - shifts[matrix]))
                                .as("shifts %d, %d and %d", ofRow, ofColumn, shifts[matrix])
                                .isCloseTo(0.25, within(2d * Math.ulp(1f)));
                    }
                }
            }
        }
    }

    @Test
    void pivotingOrdersColumnsWhoseSquaresUnderflow() {
        double[] diagonal = {1e-250, 1, 1e-200, 0, 1e-300};
        Batch a = Batches.tabulate(
                ElementType.F64, new Shape(5, 5), 1, (matrix, row, col) -> row == col ? diagonal[row] : 0);
        assertThat(lanes.run(new Qr(Qr.Mode.R, true), a).get("permutation").ints())
                .containsExactly(1, 2, 0, 4, 3);
    }

    /** Single precision has little range, and a bulge must not be lost on its way through tiny entries. */
    @Test
    void eighConvergesOnTridiagonalsOfAnyGrading() {
        int order = 6;
        int count = 600;
        Random random = new Random(1);
        Batch a = Batches.tabulate(
                ElementType.F32,
                new Shape(order, order),
                count,
                (matrix, row, col) -> row == col + 1 || (row == col && matrix % 5 != 0)
                        ? random.nextGaussian() * Math.pow(10, -random.nextInt(1 + matrix % 12))
                        : 0);
        Result result = lanes.run(new Eigh(true, false, Eigh.ALL), a);
        Result expected = lapack.run(new Eigh(true, false, Eigh.ALL), a);
        for (int matrix = 0; matrix < count; matrix++) {
            Batch w = expected.get("w");
            double largest = Math.max(-w.real(matrix, 0, 0), w.real(matrix, order - 1, 0));
            assertThat(result.status(matrix)).isEqualTo(Status.OK);
            for (int i = 0; i < order; i++) {
                assertThat(result.get("w").real(matrix, i, 0))
                        .isCloseTo(w.real(matrix, i, 0), within(30 * largest * Math.ulp(1f)));
            }
        }
    }

    /** The method depends on the vector width, so all of them must round alike. */
    @ParameterizedTest
    @CsvSource({"3, 5, 9", "9, 5, 1", "4, 3, 4", "7, 6, 5", "8, 8, 8", "9, 2, 19"})
    void aProductIsOneChainOfFusedSteps(int rows, int inner, int cols) {
        Random random = new Random(rows);
        Batch a = Batches.random(9, rows, inner, random);
        Batch b = Batches.random(9, inner, cols, random);
        Batch expected = Batches.tabulate(ElementType.F64, new Shape(rows, cols), 9, (matrix, row, col) -> {
            double sum = 0;
            for (int k = 0; k < inner; k++) {
                sum = Math.fma(a.real(matrix, row, k), b.real(matrix, k, col), sum);
            }
            return sum;
        });
        assertThat(lanes.run(new Matmul(Transpose.NONE, Transpose.NONE), a, b)
                        .get(0)
                        .doubles())
                .isEqualTo(expected.doubles());
    }
}
