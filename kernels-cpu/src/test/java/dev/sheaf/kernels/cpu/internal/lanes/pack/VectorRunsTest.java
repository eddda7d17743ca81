package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.cpu.internal.Batches;
import dev.sheaf.kernels.cpu.internal.lanes.AtEachWidth;
import dev.sheaf.kernels.cpu.internal.lapack.memory.Runs;
import dev.sheaf.kernels.cpu.internal.lapack.memory.RunsF32;
import dev.sheaf.kernels.cpu.internal.lapack.memory.RunsF64;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A JVM changes from plain loops to vectors as it runs, so no bit may show which it took. */
@AtEachWidth
class VectorRunsTest {
    private static final int ROOM = 5000;

    @ParameterizedTest
    @EnumSource(names = {"F32", "F64"})
    void theLargestIsFoundInAnyPlace(ElementType type) {
        for (double outlier : new double[] {-100, Double.NEGATIVE_INFINITY, Double.NaN}) {
            for (int place = 2; place < 81; place++) {
                Batch values = random(type, 1);
                values.set(place, outlier);
                double largest = Double.longBitsToDouble(vectors(type).largestBits(values.array(), 3, 80));
                assertThat(Double.compare(largest, Math.abs(outlier)) == 0).isEqualTo(place >= 3 && place < 80);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"F32", "F64"})
    void runsOfAnyLengthAgree(ElementType type) {
        Object source = random(type, 1).array();
        Object factors = random(type, 2).array();
        for (int length : new int[] {32, 33, 47, 100}) {
            assertAgree(type, (runs, target) -> runs.raise(target, source, 5, length, -1));
            assertAgree(type, (runs, target) -> runs.scale(source, 5, 3, factors, target, 7, length));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"F32", "F64"})
    void transpositionsOfAnyShapeAgree(ElementType type) {
        for (Shape shape :
                List.of(new Shape(16, 32), new Shape(17, 35), new Shape(200, 4), new Shape(131, 5), new Shape(8, 70))) {
            int rows = shape.rows();
            int cols = shape.cols();
            // The block ends where its array does.
            Object source = random(type, 1).array();
            int from = ROOM - (rows - 1) * (cols + 2) - cols;
            assertAgree(
                    type, (runs, target) -> runs.transpose(source, from, cols + 2, target, 1, rows + 3, rows, cols, 1));
        }
    }

    private static void assertAgree(ElementType type, BiConsumer<Runs, Object> step) {
        Object expected = random(type, 3).array();
        Object actual = random(type, 3).array();
        step.accept(type.isSingle() ? new RunsF32() : new RunsF64(), expected);
        step.accept(vectors(type), actual);
        assertThat(actual).isEqualTo(expected).isNotEqualTo(random(type, 3).array());
    }

    private static Runs vectors(ElementType type) {
        return type.isSingle() ? VectorRunsF32.atOnce() : VectorRunsF64.atOnce();
    }

    private static Batch random(ElementType type, int seed) {
        Random random = new Random(seed);
        return Batches.tabulate(type, new Shape(1, ROOM), 1, (matrix, row, col) -> random.nextGaussian());
    }
}
