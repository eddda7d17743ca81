package dev.sheaf.spark.internal.compute;

import static dev.sheaf.spark.internal.compute.SimulatedGpu.LOST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Router;
import dev.sheaf.kernels.cpu.CpuBackends;
import dev.sheaf.kernels.gpu.GpuException;
import dev.sheaf.kernels.ops.Lu;
import dev.sheaf.spark.SheafException;
import dev.sheaf.spark.internal.value.Settings.Device;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.spark.executor.Executor;
import org.apache.spark.resource.ResourceInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoutesTest {
    private static final Lu LU = new Lu(true);
    private static final Batch A = Batch.of(new double[] {1, 2, 3, 4}, 1, 2, 2);
    private static final Problem PROBLEM = Problem.of(LU, List.of(A));
    private static final GpuException PASSING = new GpuException("CUDA_ERROR_OUT_OF_MEMORY");
    private static final int FATAL_ERROR_DEPTH = 5;

    @Test
    void aTaskUsesTheGpuThatSparkAssigned() {
        assertThat(Routes.gpuOf(gpus("3", "1"), false, Device.AUTO)).hasValue("3");
        assertThat(Routes.gpuOf(gpus("GPU-5d5b"), true, Device.GPU)).hasValue("GPU-5d5b");
    }

    @Test
    void onlyLocalModeTakesAGpuThatWasNotAssigned() {
        assertThat(Routes.gpuOf(Map.of(), true, Device.AUTO)).hasValue("0");
        assertThat(Routes.gpuOf(Map.of(), false, Device.AUTO)).isEmpty();
        assertThatThrownBy(() -> Routes.gpuOf(Map.of(), false, Device.GPU))
                .isInstanceOf(SheafException.class)
                .hasMessageContainingAll("[SHEAF_NO_GPU]", "spark.task.resource.gpu.amount");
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

    /** The GPU fails while it prepares its kernel, or after that many matrices. */
    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 2})
    void underAutoTheCpuFinishesTheBatch(int healthy) {
        Backend gpu = new OptionalGpu(problem -> true, () -> new SimulatedGpu(0, healthy, PASSING), true);
        Router router = new Router(List.of(gpu, CpuBackends.lapack()));
        RoutedProblem routed = new RoutedProblem(PROBLEM, Set.of(), () -> router);
        List<String> routes = new ArrayList<>();

        for (int i = 1; i <= 5; i++) {
            Result result = new Result(PROBLEM, 1);
            routed.run(
                    List.of(Batch.of(new double[] {i, 0, 0, 1}, 1, 2, 2)),
                    result,
                    nanos -> routes.add(routed.backend().name()));
            assertThat(result.get(0).real(0, 0, 0)).isEqualTo(i);
        }

        assertThat(routes)
                .containsExactlyElementsOf(IntStream.range(0, 5)
                        .mapToObj(i -> i < healthy ? "gpu" : "lapack")
                        .toList());
        assertThat(gpu.supports(PROBLEM)).isFalse();
    }

    @Test
    void aKilledTaskDoesNotTurnTheGpuOff() {
        Backend gpu = new OptionalGpu(problem -> true, () -> failing(new GpuException("Interrupted")), true);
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
        assertThatThrownBy(() -> RequiredGpu.open(() -> failing(LOST), true).run(LU, A))
                .matches(thrown -> Executor.isFatalError(thrown, FATAL_ERROR_DEPTH))
                .hasCause(LOST);
        assertThatThrownBy(() -> RequiredGpu.open(() -> failing(PASSING), true).run(LU, A))
                .isSameAs(PASSING);
        assertThatThrownBy(() -> RequiredGpu.open(() -> failing(LOST), false).run(LU, A))
                .isSameAs(LOST);
    }

    private static Map<String, ResourceInformation> gpus(String... addresses) {
        return Map.of("gpu", new ResourceInformation("gpu", addresses));
    }

    private static Backend failing(GpuException failure) {
        return new SimulatedGpu(0, 0, failure);
    }
}
