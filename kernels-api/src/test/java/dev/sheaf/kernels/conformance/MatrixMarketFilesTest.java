package dev.sheaf.kernels.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every public Matrix Market file reads as SciPy reads it. */
class MatrixMarketFilesTest {
    @TestFactory
    Stream<DynamicTest> files() {
        return DataSets.matrixMarketFiles().stream()
                .map(expected -> dynamicTest(expected.get("file").text(), () -> check(expected)));
    }

    private static void check(Json expected) {
        Batch batch = DataSets.matrixMarket(expected.get("file").text());
        Dense a = Dense.read(batch, 0);
        Dense rowNumbers = Dense.tabulate(1, a.rows(), (row, col) -> col + 1);
        Dense sum = rowNumbers.times(a).times(Dense.tabulate(a.cols(), 1, (row, col) -> 1));
        long nonzeros = IntStream.range(0, a.rows() * a.cols())
                .filter(i -> !a.isZero(i / a.cols(), i % a.cols()))
                .count();

        assertThat(batch.type())
                .isEqualTo(ElementType.of(false, expected.get("field").text().equals("complex")));
        assertThat(a.shape())
                .isEqualTo(new Shape(
                        expected.get("rows").integer(), expected.get("cols").integer()));
        assertThat(nonzeros).isEqualTo(expected.get("dense_nonzeros").integer());
        assertThat(a.norm()).isCloseTo(expected.get("frobenius").number(), within(1e-13 * a.norm()));
        assertThat(new double[] {sum.re(0, 0), sum.im(0, 0)})
                .containsExactly(expected.get("sum_of_row_number_times_entry").numbers(), within(1e-13 * sum.norm()));
    }
}
