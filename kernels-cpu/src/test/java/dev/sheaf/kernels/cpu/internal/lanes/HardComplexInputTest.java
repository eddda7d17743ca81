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
import dev.sheaf.kernels.ops.Eigh;
import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.Lu;
import dev.sheaf.kernels.ops.Matmul;
import dev.sheaf.kernels.ops.Qr;
import dev.sheaf.kernels.ops.Solve;
import dev.sheaf.kernels.ops.Transpose;
import dev.sheaf.kernels.ops.TridiagonalSolve;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Input aimed at the places where the complex kernels treat the two parts separately. */
@AtEachWidth
class HardComplexInputTest {
    /** [1 big; 1 1] x = (big, 2). Pivoting by size alone keeps the first row on top, and loses the first unknown. */
    @ParameterizedTest
    @CsvSource({"C64, 36", "C128, 300", "C128, 600"})
    void aLargeRowOfATridiagonalSystemIsNotThePivot(ElementType type, int exponent) {
        double big = Math.scalb(1d, exponent);
        Batch[] arguments = Stream.of(
                        new double[] {0, 1}, new double[] {1, 1}, new double[] {big, 0}, new double[] {big, 2})
                .map(column -> Batches.tabulate(type, new Shape(2, 1), 1, (matrix, row, col) -> column[row]))
                .toArray(Batch[]::new);
        Batch x = new LanesBackend().run(new TridiagonalSolve(false), arguments).get("x");
        assertThat(Math.hypot(x.real(0, 0, 0) - 1, x.real(0, 1, 0) - 1)).isLessThan(1e-6);
    }

    private final Backend lanes = new LanesBackend();
    private final Backend lapack = new LapackBackend();

    static List<Operation> onSquares() {
        return List.of(
                new Lu(true),
                new Lu(false),
                new Cholesky(true, false),
                new Cholesky(false, true),
                new Solve(Solve.Assume.GENERAL, false),
                new Solve(Solve.Assume.POSITIVE_DEFINITE, true),
                new Eigh(false, false, Eigh.ALL));
    }

    @ParameterizedTest
    @MethodSource("onSquares")
    void anInfinityInAnyPartGivesLapacksStatus(Operation operation) {
        int order = 5;
        int count = 2 * order * order;
        double[] parts = new double[count * count];
        Arrays.setAll(parts, at -> at % count % (2 * order + 2) == 0 ? 1 : 0);
        for (int matrix = 0; matrix < count; matrix++) {
            parts[matrix * count + matrix] = Double.POSITIVE_INFINITY;
        }
        Batch a = Batch.ofComplex(parts, count, order, order);
        Batch b = Batch.allocate(ElementType.C128, new Shape(order, 1), count);
        Batch[] arguments = Arrays.copyOf(new Batch[] {a, b}, operation.arity());
        Result actual = lanes.run(operation, arguments);
        Result expected = lapack.run(operation, arguments);
        for (int matrix = 0; matrix < count; matrix++) {
            assertThat(actual.status(matrix)).as("part %d", matrix).isEqualTo(expected.status(matrix));
        }
    }

    /** The square of neither pivot is in range. */
    @ParameterizedTest
    @CsvSource({"0x1p-1070", "0x1p1022"})
    void luDividesByAnImaginaryPivotOfAnySize(double size) {
        Result result = lanes.run(new Lu(true), Batch.ofComplex(new double[] {0, 2 * size, size, 0}, 1, 2, 1));
        assertThat(result.get("lu").doubles()).containsExactly(new double[] {0, 2 * size, 0, -0.5}, within(0d));
    }

    @Test
    void qrReflectsAnEntryWhoseImaginaryPartUnderflowsWhenSquared() {
        Result result = lanes.run(new Qr(Qr.Mode.RAW, false), Batch.ofComplex(new double[] {1, 1e-200}, 1, 1, 1));
        assertThat(result.get("reflectors").doubles()).containsExactly(-1, 0);
        assertThat(result.get("tau").doubles()).containsExactly(2, 1e-200);
    }

    /** The second column is i times the first, so neither part shows the dependence alone. */
    @Test
    void gelsCatchesColumnsThatDifferByAPhase() {
        Batch a = Batch.ofComplex(new double[] {1, 2, -2, 1, 3, -1, 1, 3, 0.1, 5, -5, 0.1}, 1, 3, 2);
        Result result = lanes.run(new Lstsq(Lstsq.Driver.GELS), a, Batch.ofComplex(new double[6], 1, 3, 1));
        assertThat(result.status(0)).isEqualTo(Status.RANK_DEFICIENT);
    }

    @Test
    void theConditionIsThatOfTheModuli() {
        Batch a = Batch.ofComplex(new double[] {1, 1, 0, 0, 0, 0, 1, -1}, 1, 2, 2);
        Result result = lanes.run(new Solve(Solve.Assume.GENERAL, true), a, Batch.ofComplex(new double[4], 1, 2, 1));
        assertThat(result.get("rcond").real(0, 0, 0)).isCloseTo(1, within(4 * Math.ulp(1d)));
    }

    /** The method depends on the vector width, so all of them must round alike. */
    @ParameterizedTest
    @CsvSource({"3, 5, 9", "9, 5, 1", "1, 3, 4", "7, 6, 2", "2, 4, 3"})
    void aProductIsFourChainsOfFusedSteps(int rows, int inner, int cols) {
        int count = 9;
        Random random = new Random(rows);
        Batch a = Batch.ofComplex(random.doubles(2L * count * rows * inner).toArray(), count, inner, rows);
        Batch b = Batch.ofComplex(random.doubles(2L * count * inner * cols).toArray(), count, inner, cols);
        Batch product = lanes.run(new Matmul(Transpose.H, Transpose.NONE), a, b).get(0);
        for (int entry = 0; entry < count * rows * cols; entry++) {
            int matrix = entry / (rows * cols);
            int row = entry / cols % rows;
            int col = entry % cols;
            double[] sums = new double[4];
            for (int k = 0; k < inner; k++) {
                sums[0] = Math.fma(a.real(matrix, k, row), b.real(matrix, k, col), sums[0]);
                sums[1] = Math.fma(a.imag(matrix, k, row), b.imag(matrix, k, col), sums[1]);
                sums[2] = Math.fma(a.real(matrix, k, row), b.imag(matrix, k, col), sums[2]);
                sums[3] = Math.fma(a.imag(matrix, k, row), b.real(matrix, k, col), sums[3]);
            }
            assertThat(product.real(matrix, row, col)).isEqualTo(sums[0] + sums[1]);
            assertThat(product.imag(matrix, row, col)).isEqualTo(sums[2] - sums[3]);
        }
    }
}
