package dev.sheaf.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sheaf.kernels.ops.Lu;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ResultTest {
    private final Result result = new Result(new Problem(new Lu(true), ElementType.C64, List.of(new Shape(1, 1))), 3);

    @Test
    void aFailureTouchesOneMatrix() {
        result.fail(1, Status.NON_FINITE);

        assertThat(result.get("lu").floats()).isEqualTo(new float[] {0, 0, Float.NaN, Float.NaN, 0, 0});
        assertThat(result.get("info").ints()).containsExactly(0, -1, 0);
        assertThat(IntStream.range(0, 3).mapToObj(i -> result.status(i).label()))
                .containsExactly("ok", "non_finite", "ok");
    }

    @Test
    void aStatusAloneKeepsTheOutputs() {
        result.setStatus(0, Status.SINGULAR);

        assertThat(result.status(0)).isEqualTo(Status.SINGULAR);
        assertThat(result.get("lu").floats()).containsOnly(0);
    }

    @Test
    void anUnknownOutputListsTheOthers() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> result.get("q"))
                .withMessageEndingWith("has no output q, only [lu, pivots, permutation, info]");
    }
}
