package dev.sheaf.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatchTest {
    @Test
    void matricesAreRowMajorAndBackToBack() {
        Batch batch = Batch.of(IntStream.range(0, 12).asDoubleStream().toArray(), 2, 2, 3);

        assertThat(batch.stride()).isEqualTo(6);
        assertThat(batch.real(1, 1, 0)).isEqualTo(9);
        assertThat(batch.imag(1, 1, 0)).isZero();
    }

    @Test
    void complexPartsAlternate() {
        Batch batch = Batch.ofComplex(new float[] {1, 2, 3, 4}, 1, 1, 2);

        assertThat(batch.type()).isEqualTo(ElementType.C64);
        assertThat(batch.real(0, 0, 1)).isEqualTo(3);
        assertThat(batch.imag(0, 0, 1)).isEqualTo(4);
    }

    @Test
    void aPrefixSharesTheArrayButHidesTheRest() {
        Batch batch = Batch.of(new float[] {1, 2, 3}, 3, 1, 1);
        Batch prefix = batch.first(2);

        assertThat(prefix.floats()).isSameAs(batch.floats());
        assertThatThrownBy(() -> prefix.real(2, 0, 0))
                .isInstanceOf(IndexOutOfBoundsException.class)
                .hasMessage("no entry (0, 0) in matrix 2 of 2 F32 matrices of 1x1");
    }

    @Test
    void copiesWholeMatrices() {
        Batch target = Batch.allocate(ElementType.F64, new Shape(1, 2), 3);
        Batch.of(new double[] {1, 2, 3, 4}, 2, 1, 2).copyTo(1, target, 2, 1);

        assertThat(target.doubles()).containsExactly(0, 0, 0, 0, 3, 4);
    }

    @Test
    void rejectsSizesThatDoNotFit() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Batch.of(new double[7], 2, 2, 2))
                .withMessage("2 F64 matrices of 2x2 need 8 values, not 7");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Batch.allocate(ElementType.C128, new Shape(65_536, 65_536), 1))
                .withMessageContaining("do not fit an array");
        assertThatIllegalArgumentException().isThrownBy(() -> new Shape(-1, 2)).withMessage("a matrix cannot be -1x2");
    }
}
