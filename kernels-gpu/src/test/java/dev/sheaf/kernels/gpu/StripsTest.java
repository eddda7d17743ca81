package dev.sheaf.kernels.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.ops.Lu;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Elimination in strips agrees exactly with that in memory, which takes the same matrix when zeros make it wide. */
class StripsTest {
    private static final int WIDE = 256;

    @ParameterizedTest
    @CsvSource({"F64, 33", "F64, 64", "F64, 100", "F64, 128", "F32, 33", "F32, 90", "F32, 128"})
    void tiesZerosAndTheEndsOfTheRangeGiveTheSameFactors(ElementType type, int n) {
        GpuBackend gpu = TestGpu.open();
        for (Lu lu : List.of(new Lu(true), new Lu(false))) {
            Result actual = gpu.run(lu, matrices(type, n, n));
            Result expected = gpu.run(lu, matrices(type, n, WIDE));
            for (int matrix = 0; matrix < actual.count(); matrix++) {
                assertThat(actual.status(matrix)).isEqualTo(expected.status(matrix));
                assertThat(square(actual.get("lu"), matrix))
                        .as("matrix %d of %s", matrix, lu)
                        .isEqualTo(square(expected.get("lu"), matrix));
            }
            for (String output : List.of("pivots", "permutation", "info")) {
                assertThat(actual.get(output).ints())
                        .isEqualTo(expected.get(output).ints());
            }
        }
    }

    private static Batch matrices(ElementType type, int n, int cols) {
        Random random = new Random(n);
        double subnormal = 1000 * (type.isSingle() ? (double) Float.MIN_VALUE : Double.MIN_VALUE);
        double largest = type.isSingle() ? (double) Float.MAX_VALUE : Double.MAX_VALUE;
        List<ToDoubleBiFunction<Integer, Integer>> kinds = List.of(
                (i, j) -> random.nextInt(3) - 1,
                (i, j) -> j == 9 || j == n - 2 ? 0 : random.nextGaussian(),
                (i, j) -> i == 2 || i == n - 1 ? j + 3 : random.nextGaussian(),
                (i, j) -> j == 0 ? subnormal * random.nextGaussian() : random.nextGaussian(),
                (i, j) -> j == 0 ? largest * random.nextDouble(0.1, 1) : random.nextGaussian(),
                (i, j) -> largest * random.nextDouble(-1, 1),
                (i, j) -> i == 20 && j == n - 1 ? Double.NaN : random.nextGaussian());
        Batch batch = Batch.allocate(type, new Shape(n, cols), kinds.size());
        for (int matrix = 0; matrix < kinds.size(); matrix++) {
            for (int i = 0; i < n; i++) {
                for (int j = 0; j < n; j++) {
                    batch.set(
                            batch.start(matrix) + i * cols + j,
                            kinds.get(matrix).applyAsDouble(i, j));
                }
            }
        }
        return batch;
    }

    /** Adding zero drops the sign of one. */
    private static double[] square(Batch batch, int matrix) {
        int n = batch.shape().rows();
        return IntStream.range(0, n * n)
                .mapToDouble(entry -> batch.real(matrix, entry / n, entry % n) + 0.0)
                .toArray();
    }
}
