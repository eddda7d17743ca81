package dev.sheaf.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.Lu;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProblemTest {
    private static final Lstsq GELS = new Lstsq(Lstsq.Driver.GELS);
    private static final Batch A = Batch.allocate(ElementType.F64, new Shape(3, 2), 1);

    @Test
    void doesNotDependOnTheNumberOfMatrices() {
        assertThat(Problem.of(new Lu(true), List.of(A))).isEqualTo(Problem.of(new Lu(true), List.of(A.first(0))));
    }

    @Test
    void isEmptyWhenAnyArgumentIs() {
        assertThat(new Problem(GELS, ElementType.F64, List.of(A.shape(), new Shape(3, 0))).isEmpty())
                .isTrue();
        assertThat(Problem.of(GELS, List.of(A, A)).isEmpty()).isFalse();
    }

    @Test
    void rejectsArgumentsThatDoNotFit() {
        assertRejected("takes 2 arguments, not 0");
        assertRejected("takes 2 arguments, not 1", A);
        assertRejected("differ in type or count", A, A.first(0));
        assertRejected("differ in type or count", A, Batch.allocate(ElementType.F32, A.shape(), 1));
        assertRejected("a is 3x2 and b is 2x1", A, Batch.of(new double[2], 1, 2, 1));
        Batch integers = Batch.allocate(ElementType.I32, A.shape(), 1);
        assertRejected("takes floating matrices, not I32", integers, integers);
    }

    private static void assertRejected(String cause, Batch... arguments) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Problem.of(GELS, List.of(arguments)))
                .withMessageContaining(cause);
    }
}
