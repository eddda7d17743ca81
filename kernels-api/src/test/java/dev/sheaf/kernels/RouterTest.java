package dev.sheaf.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sheaf.kernels.ops.Lu;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RouterTest {
    private final List<String> events = new ArrayList<>();
    private final Router router = new Router(List.of(new UpTo(2, events), new UpTo(4, events)));

    @Test
    void theFirstBackendThatSupportsAProblemRunsIt() {
        router.run(new Lu(true), square(2));
        router.run(new Lu(true), square(3));

        assertThat(events).containsExactly("upTo2 ran", "upTo2 closed", "upTo4 ran", "upTo4 closed");
    }

    @Test
    void namesAProblemThatNoBackendSupports() {
        Problem problem = Problem.of(new Lu(true), List.of(square(5)));

        assertThat(router.supports(problem)).isFalse();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> router.prepare(problem))
                .withMessage("upTo2+upTo4 does not support " + problem);
    }

    private static Batch square(int n) {
        return Batch.allocate(ElementType.F64, new Shape(n, n), 1);
    }

    private record UpTo(int size, List<String> events) implements Backend, Kernel {
        @Override
        public String name() {
            return "upTo" + size;
        }

        @Override
        public boolean supports(Problem problem) {
            return problem.shape().max() <= size;
        }

        @Override
        public Kernel prepare(Problem problem) {
            return this;
        }

        @Override
        public void run(List<Batch> arguments, Result result) {
            events.add(name() + " ran");
        }

        @Override
        public void close() {
            events.add(name() + " closed");
        }
    }
}
