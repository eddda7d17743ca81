package dev.sheaf.kernels.cpu.internal.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.Lu;
import dev.sheaf.kernels.ops.Qr;
import dev.sheaf.kernels.ops.Svd;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Input aimed at the places where lanes work differently from LAPACK. */
@AtEachWidth
class HardInputTest {
    private final Backend lanes = new LanesBackend();

    /** LU looks only at the diagonal and one edge of its factors. */
    @ParameterizedTest
    @CsvSource({"6, 6, true", "6, 6, false", "9, 3, true", "9, 3, false", "3, 9, true", "3, 9, false"})
    void luFindsAnInfinityInAnyEntry(int rows, int cols, boolean pivoting) {
        int size = rows * cols;
        double[] values = new double[size * size];
        for (int matrix = 0; matrix < size; matrix++) {
            for (int k = 0; k < Math.min(rows, cols); k++) {
                values[matrix * size + k * cols + k] = 1;
            }
            values[matrix * size + matrix] = Double.POSITIVE_INFINITY;
        }
        Result result = lanes.run(new Lu(pivoting), Batch.of(values, size, rows, cols));
        for (int matrix = 0; matrix < size; matrix++) {
            assertThat(result.status(matrix)).as("entry %d", matrix).isEqualTo(Status.NON_FINITE);
        }
    }

    @Test
    void qrReflectsAColumnWhoseTailUnderflowsWhenSquared() {
        Result result = lanes.run(new Qr(Qr.Mode.RAW, false), Batch.of(new double[] {1, 1e-200}, 1, 2, 1));
        assertThat(result.get("reflectors").doubles()).containsExactly(-1, 1e-200 / 2);
        assertThat(result.get("tau").doubles()).containsExactly(2);
    }

    /** Single precision has little range, and the bulge is tiny where the top of the matrix is. */
    @Test
    void svdConvergesOnBidiagonalsOfAnyGrading() {
        int order = 6;
        int count = 400;
        float[] values = new float[count * order * order];
        double[] squares = new double[count];
        Random random = new Random(1);
        for (int matrix = 0; matrix < count; matrix++) {
            for (int i = 0; i < 2 * order - 1; i++) {
                float entry = (float) (random.nextGaussian() * Math.pow(10, -random.nextInt(1 + matrix % 12)));
                values[(matrix * order + i / 2) * order + (i + 1) / 2] = entry;
                squares[matrix] += (double) entry * entry;
            }
        }
        Result result = lanes.run(new Svd(Svd.Vectors.NONE), Batch.of(values, count, order, order));
        for (int matrix = 0; matrix < count; matrix++) {
            double sum = 0;
            for (int i = 0; i < order; i++) {
                sum += Math.pow(result.get("s").real(matrix, i, 0), 2);
            }
            assertThat(result.status(matrix)).isEqualTo(Status.OK);
            assertThat(sum / squares[matrix]).isCloseTo(1, within(30.0 * order * Math.ulp(1f)));
        }
    }

    /** Equal terms round the same way again and again, which is the worst case for a running sum. */
    @Test
    void gelsCatchesConstantColumnsAtTheGreatestLength() {
        int rows = 2048;
        int count = 16;
        double[] a = new double[count * rows * 2];
        Arrays.setAll(a, at -> at % 2 == 0 ? 1 + at / (2 * rows) / 7.0 : 0.1);
        Result result = lanes.run(
                new Lstsq(Lstsq.Driver.GELS),
                Batch.of(a, count, rows, 2),
                Batch.of(new double[count * rows], count, rows, 1));
        for (int matrix = 0; matrix < count; matrix++) {
            assertThat(result.status(matrix)).isEqualTo(Status.RANK_DEFICIENT);
        }
    }

    @Test
    void anRcondThatRoundsToOneKeepsTheLargestValue() {
        Result result = lanes.run(
                new Lstsq(Lstsq.Driver.GELSD, 1 - 1e-12, false),
                Batch.of(new float[] {4, 0, 0, 1}, 1, 2, 2),
                Batch.of(new float[] {8, 1}, 1, 2, 1));
        assertThat(result.get("rank").ints()).containsExactly(1);
        assertThat(result.get("solution").floats()).containsExactly(2, 0);
    }
}
