package dev.sheaf.kernels.cpu.internal.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.Batches;
import dev.sheaf.kernels.ops.Lstsq;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Least squares at heights where a running sum would lose digits. */
@AtEachWidth
class FoldedRowsTest {
    private static final int ROWS = 2_000_003;
    private static final Lstsq GELS = new Lstsq(Lstsq.Driver.GELS);

    /** Every block adds the same to the triangle, so its roundings would not cancel. */
    @ParameterizedTest
    @EnumSource(names = {"F32", "F64"})
    void errorsDoNotGrowWithTheHeight(ElementType type) {
        Batch a = Batches.tabulate(type, new Shape(ROWS, 2), 1, (matrix, row, col) -> col == 0 ? 1 : row % 4 - 1);
        Batch b = Batches.tabulate(type, new Shape(ROWS, 1), 1, (matrix, row, col) -> 3 + 5 * (row % 4 - 1));
        Batch x = new LanesBackend().run(GELS, a, b).get("solution");
        assertThat(Math.hypot(x.get(0) - 3, x.get(1) - 5)).isLessThan(30 * type.eps());
    }

    /** The squares of the second column underflow to the zero that the third really is. */
    @Test
    void aTinyColumnIsNotTakenForZeros() {
        Shape shape = new Shape(3000, 3);
        Batch a = Batches.tabulate(ElementType.F64, new Shape(3000, 1), 1, (matrix, row, col) -> row % 3);
        Batch b = Batches.tabulate(
                ElementType.F64,
                shape,
                1,
                (matrix, row, col) -> row % 3 * List.of(1d, 0x1p-700, 0d).get(col));
        Batch tiny = Batches.tabulate(ElementType.F64, a.shape(), 1, (matrix, row, col) -> row % 3 * 0x1p-700);
        assertThat(new LanesBackend().run(GELS, a, b).get("solution").get(1) * 0x1p700)
                .isCloseTo(1, within(1e-14));
        assertThat(new LanesBackend().run(GELS, tiny, a).get("solution").get(0) * 0x1p-700)
                .isCloseTo(1, within(1e-14));
    }

    /** The folded problem has three rows, whose own cutoffs would call these columns independent. */
    @Test
    void theCutoffsAreThoseOfTheWholeHeight() {
        Shape shape = new Shape(40_000, 2);
        Batch a = Batches.tabulate(ElementType.F64, shape, 1, (matrix, row, col) -> 1 + col * (row % 2) * 1e-13);
        Batch b = Batches.tabulate(ElementType.F64, new Shape(shape.rows(), 1), 1, (matrix, row, col) -> 2);
        assertThat(new LanesBackend().run(GELS, a, b).status(0)).isEqualTo(Status.RANK_DEFICIENT);
        assertThat(new LanesBackend()
                        .run(new Lstsq(Lstsq.Driver.GELSD), a, b)
                        .get("rank")
                        .ints())
                .containsExactly(1);
    }
}
