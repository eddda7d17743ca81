package dev.sheaf.kernels.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.ops.Svd.Algorithm;
import dev.sheaf.kernels.ops.Svd.Vectors;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The names and shapes that users see, which the conformance suite takes on trust. */
class OutputsTest {
    private static final Shape TALL = new Shape(5, 3);
    private static final Shape WIDE = new Shape(3, 5);

    @Test
    void lu() {
        assertThat(outputs(new Lu(true), TALL)).isEqualTo("lu 5x3, pivots 3x1, permutation 5x1, info 1x1");
    }

    @Test
    void qr() {
        assertThat(outputs(new Qr(Qr.Mode.REDUCED, false), TALL)).isEqualTo("q 5x3, r 3x3");
        assertThat(outputs(new Qr(Qr.Mode.COMPLETE, false), TALL)).isEqualTo("q 5x5, r 5x3");
        assertThat(outputs(new Qr(Qr.Mode.R, true), WIDE)).isEqualTo("r 3x5, permutation 5x1");
        assertThat(outputs(new Qr(Qr.Mode.RAW, false), WIDE)).isEqualTo("reflectors 3x5, tau 3x1");
    }

    @Test
    void svd() {
        assertThat(outputs(new Svd(Vectors.NONE), TALL)).isEqualTo("s 3x1");
        assertThat(outputs(new Svd(Vectors.THIN), WIDE)).isEqualTo("u 3x3, s 3x1, vh 3x5");
        assertThat(outputs(new Svd(Vectors.FULL), WIDE)).isEqualTo("u 3x3, s 3x1, vh 5x5");
        assertThat(outputs(new Svd(Vectors.FULL, 2, Algorithm.AUTO), TALL)).isEqualTo("u 5x2, s 2x1, vh 2x3");
        assertThat(outputs(new Svd(Vectors.THIN, 9, Algorithm.AUTO), TALL)).isEqualTo("u 5x3, s 3x1, vh 3x3");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Svd(Vectors.THIN, -1, Algorithm.AUTO))
                .withMessage("top must be 0 or more, not -1");
    }

    @Test
    void lstsq() {
        assertThat(outputs(new Lstsq(Lstsq.Driver.GELS), TALL, new Shape(5, 2)))
                .isEqualTo("solution 3x2, residuals 2x1, rank 0x1, singular_values 0x1");
        assertThat(outputs(new Lstsq(Lstsq.Driver.GELSY), TALL, new Shape(5, 2)))
                .isEqualTo("solution 3x2, residuals 0x1, rank 1x1, singular_values 0x1");
        assertThat(outputs(new Lstsq(Lstsq.Driver.GELSD), WIDE, new Shape(3, 2)))
                .isEqualTo("solution 5x2, residuals 0x1, rank 1x1, singular_values 3x1");
        assertThat(outputs(new Lstsq(Lstsq.Driver.GELSY, 0, true), WIDE, new Shape(3, 2)))
                .contains("residuals 2x1");
    }

    private static String outputs(Operation operation, Shape... shapes) {
        return operation.outputs(ElementType.F64, List.of(shapes)).stream()
                .map(output -> output.name() + " " + output.shape())
                .collect(Collectors.joining(", "));
    }
}
