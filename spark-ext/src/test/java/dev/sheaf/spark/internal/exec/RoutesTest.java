package dev.sheaf.spark.internal.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Router;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.CpuBackends;
import dev.sheaf.kernels.gpu.GpuException;
import dev.sheaf.kernels.gpu.GpuLostException;
import dev.sheaf.kernels.ops.Lu;
import dev.sheaf.spark.SheafException;
import dev.sheaf.spark.internal.Settings.Device;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.executor.Executor;
import org.apache.spark.resource.ResourceInformation;
import org.junit.jupiter.api.Test;

class RoutesTest {
    private static final Lu LU = new Lu(true);
    private static final Batch A = Batch.of(new double[] {1, 2, 3, 4}, 1, 2, 2);
    private static final Problem PROBLEM = Problem.of(LU, List.of(A));
    private static final GpuException LOST = new GpuLostException("The GPU failed with CUDA_ERROR_LAUNCH_FAILED");
    private static final int FATAL_ERROR_DEPTH = 5;

    @Test
    void aTaskUsesTheGpuThatSparkAssigned() {
        assertThat(Routes.gpuOf(gpus("3", "1"), false, Device.AUTO)).hasValue(3);
        assertThat(Routes.gpuOf(gpus("2"), true, Device.GPU)).hasValue(2);
    }

    @Test
    void onlyLocalModeTakesAGpuThatWasNotAssigned() {
        assertThat(Routes.gpuOf(Map.of(), true, Device.AUTO)).hasValue(0);
        assertThat(Routes.gpuOf(Map.of(), false, Device.AUTO)).isEmpty();
        assertThatThrownBy(() -> Routes.gpuOf(Map.of(), false, Device.GPU))
                .isInstanceOf(SheafException.class)
                .hasMessageContainingAll("[SHEAF_NO_GPU]", "spark.task.resource.gpu.amount");
    }

    @Test
    void anAddressMustBeAnOrdinal() {
        assertThat(Routes.gpuOf(gpus("left"), false, Device.AUTO)).isEmpty();
        assertThatThrownBy(() -> Routes.gpuOf(gpus("left"), false, Device.GPU)).hasMessageContaining("'left'");
    }

    @Test
    void autoLooksForCudaOnceAndOnlyWhenItWouldGain() {
        AtomicInteger attempts = new AtomicInteger();
        Problem small = Problem.of(LU, List.of(Batch.of(new double[1], 1, 1, 1)));
        Backend gpu = new OptionalGpu(
                PROBLEM::equals,
                () -> {
                    attempts.incrementAndGet();
                    throw new GpuException("No GPU driver");
                },
                false);

        assertThat(gpu.supports(small)).isFalse();
        assertThat(attempts).hasValue(0);
        assertThat(gpu.supports(PROBLEM)).isFalse();
        assertThat(gpu.supports(PROBLEM)).isFalse();
        assertThat(attempts).hasValue(1);
    }

    @Test
    void underAutoTheRetryRunsOnTheCpu() {
        Router router = new Router(
                List.of(new OptionalGpu(problem -> true, () -> new Failing(LOST), true), CpuBackends.lapack()));

        assertThatThrownBy(() -> router.run(LU, A)).isSameAs(LOST);
        assertThat(router.run(LU, A).status(0)).isEqualTo(Status.OK);
    }

    @Test
    void aKilledTaskDoesNotTurnTheGpuOff() {
        Backend gpu = new OptionalGpu(problem -> true, () -> new Failing(new GpuException("Interrupted")), true);
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> gpu.run(LU, A)).hasMessage("Interrupted");
        } finally {
            Thread.interrupted();
        }
        assertThat(gpu.supports(PROBLEM)).isTrue();
    }

    @Test
    void aRequiredGpuThatIsMissingNamesTheCause() {
        assertThatThrownBy(() -> RequiredGpu.open(
                        () -> {
                            throw new GpuException("libnvrtc was not found");
                        },
                        true))
                .isInstanceOf(SheafException.class)
                .hasMessageContainingAll("no GPU is usable", "libnvrtc was not found");
    }

    @Test
    void onlyALostGpuEndsAnExecutorAndNothingEndsTheDriver() {
        GpuException passing = new GpuException("CUDA_ERROR_OUT_OF_MEMORY");
        assertThatThrownBy(() -> RequiredGpu.open(() -> new Failing(LOST), true).run(LU, A))
                .matches(thrown -> Executor.isFatalError(thrown, FATAL_ERROR_DEPTH))
                .hasCause(LOST);
        assertThatThrownBy(
                        () -> RequiredGpu.open(() -> new Failing(passing), true).run(LU, A))
                .isSameAs(passing);
        assertThatThrownBy(
                        () -> RequiredGpu.open(() -> new Failing(LOST), false).run(LU, A))
                .isSameAs(LOST);
    }

    private static Map<String, ResourceInformation> gpus(String... addresses) {
        return Map.of("gpu", new ResourceInformation("gpu", addresses));
    }

    private record Failing(GpuException error) implements Backend {
        @Override
        public String name() {
            return "gpu";
        }

        @Override
        public boolean supports(Problem problem) {
            return true;
        }

        @Override
        public Kernel prepare(Problem problem) {
            return (arguments, result) -> {
                throw error;
            };
        }
    }
}
