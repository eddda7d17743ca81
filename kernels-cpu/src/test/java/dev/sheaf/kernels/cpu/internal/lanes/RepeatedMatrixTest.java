package dev.sheaf.kernels.cpu.internal.lanes;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.Batches;
import dev.sheaf.kernels.ops.CholeskySolve;
import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.Matmul;
import dev.sheaf.kernels.ops.Transpose;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One matrix against many right-hand sides is factored once, and gives the bits that it gives alone. */
@AtEachWidth
class RepeatedMatrixTest {
    /** Columns longer than a block of sums, every way in which B can share a tile with A, and a fold. */
    @ParameterizedTest
    @CsvSource({
        "70, 5, 1",
        "70, 6, 2",
        "70, 2, 3",
        "70, 1, 1",
        "70, 7, 4",
        "70, 5, 7",
        "35, 35, 1",
        "5, 70, 2",
        "700, 6, 2"
    })
    void leastSquaresKeepsItsBits(int rows, int cols, int sides) {
        Random random = new Random(rows + cols);
        Batch one = Batches.random(1, rows, cols, random);
        int count = 2 * WIDTH + 1;
        Batch a = one.repeat(new int[count]);
        Batch b = Batches.random(count, rows, sides, random);
        Batch lastB = Batch.allocate(ElementType.F64, b.shape(), 1);
        b.copyTo(count - 1, lastB, 0, 1);
        for (Lstsq.Driver driver : List.of(Lstsq.Driver.GELS, Lstsq.Driver.GELSD)) {
            Result together = new LanesBackend().run(new Lstsq(driver), a, b);
            Result alone = new LanesBackend().run(new Lstsq(driver), one, lastB);
            assertThat(together.status(count - 1)).isEqualTo(Status.OK);
            for (String output : List.of("solution", "residuals", "singular_values")) {
                Batch last = Batch.allocate(ElementType.F64, alone.get(output).shape(), 1);
                together.get(output).copyTo(count - 1, last, 0, 1);
                assertThat(last.doubles())
                        .as("%s of %s", output, driver)
                        .isEqualTo(alone.get(output).doubles());
            }
        }
    }

    /** Each matrix fills two packs, so a pack is kept and then replaced. A selection promises nothing, and is packed each time. */
    @Test
    void aPackIsKeptOnlyWhileItsMatricesRepeat() {
        Random random = new Random(1);
        int[] places =
                IntStream.range(0, 4 * WIDTH + 1).map(i -> i / (2 * WIDTH)).toArray();
        Batch a = Batches.random(3, 3, 3, random);
        Batch b = Batches.random(places.length, 3, 3, random);
        Matmul product = new Matmul(Transpose.NONE, Transpose.T);
        Backend lanes = new LanesBackend();

        for (Operation operation : List.of(product, new CholeskySolve(true))) {
            assertThat(lanes.run(operation, a.repeat(places), b).get(0).doubles())
                    .isEqualTo(lanes.run(operation, a.select(places), b).get(0).doubles());
        }
        assertThat(lanes.run(product, b, a.repeat(places)).get(0).doubles())
                .isEqualTo(lanes.run(product, b, a.select(places)).get(0).doubles());
    }
}
