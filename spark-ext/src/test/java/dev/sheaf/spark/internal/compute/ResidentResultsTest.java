package dev.sheaf.spark.internal.compute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.kernels.ops.Solve;
import dev.sheaf.kernels.ops.Svd;
import dev.sheaf.spark.Queries;
import dev.sheaf.spark.internal.value.Settings;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the operator leaves on the device under {@code auto}, with a {@link SimulatedGpu} that takes the SVD and solves. */
class ResidentResultsTest {
    private static final int ROWS = 512;
    private static final int AMPLE = 16 << 20;
    private static final String CHAIN = "la_solve(la_add(la_svd(a).u, la_divide(la_svd(a).vh, 2)), b).x";

    @AfterEach
    void removeTheGpu() {
        Routes.OPTIONAL.clear();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                CHAIN + " | 1 | 0",
                "la_multiply(la_svd(a).u, 2) | 1 | 1",
                "struct(la_svd(a).u, la_solve(la_svd(a).u, b).x) | 1 | 1",
                "struct(la_norm(la_svd(a).u), la_trace(la_svd(a).u), la_solve(la_svd(a).u, b).x) | 1 | 1",
                "la_svd(a).s, if(id % 3 = 0, la_solve(la_svd(a).u, b).x, NULL) | 1 | 0",
                "la_solve(la_map(la_svd(a).u, 'exp'), b).x | 2 | 1"
            })
    void onlyWhatTheHostHasOrReadsCrosses(String call, int up, int down) {
        SimulatedGpu gpu = install(AMPLE, Integer.MAX_VALUE);

        assertAgreesWithTheCpu(call);

        assertThat(gpu.uploaded).hasValue(up * ROWS);
        assertThat(gpu.downloaded).hasValue(down * ROWS);
        assertThat(gpu.loans).hasValue(0);
    }

    @Test
    void whatDoesNotFitGoesThroughTheHost() {
        SimulatedGpu gpu = install(256 * 6 * 6 * Double.BYTES, Integer.MAX_VALUE);

        assertAgreesWithTheCpu(CHAIN);

        assertThat(gpu.downloaded).hasPositiveValue();
    }

    /** In kernels, in the fetches for a CPU call, a formula and the output, and in the second window. */
    @ParameterizedTest
    @ValueSource(ints = {1, 3, 4, 6, 7, 8, 12})
    void theCpuComputesAgainWhatWasLostWithTheGpu(int healthyCalls) {
        SimulatedGpu gpu = install(AMPLE, healthyCalls);

        assertAgreesWithTheCpu(
                "struct(" + CHAIN
                        + ", la_trace(la_svd(a).u)), la_transpose(la_svd(a).vh), if(la_svd(a).vh.values[0] > 9, NULL, la_svd(b).s)");

        assertThat(gpu.hasFailed()).isTrue();
        assertThat(gpu.loans).hasValue(0);
    }

    @Test
    void aTaskThatFailsEndsItsLoan() {
        SimulatedGpu gpu = install(AMPLE, Integer.MAX_VALUE);

        assertThatThrownBy(() -> rows("if(id = 500, raise_error('enough'), " + CHAIN + ")"))
                .hasMessageContaining("enough");

        assertThat(gpu.uploaded).hasPositiveValue();
        assertThat(gpu.loans).hasValue(0);
    }

    private static SimulatedGpu install(int deviceBytes, int healthyCalls) {
        SimulatedGpu gpu = new SimulatedGpu(deviceBytes, healthyCalls, SimulatedGpu.LOST);
        Routes.OPTIONAL.put(
                "0",
                new OptionalGpu(
                        problem -> problem.operation() instanceof Svd || problem.operation() instanceof Solve,
                        () -> gpu,
                        false));
        return gpu;
    }

    private static void assertAgreesWithTheCpu(String columns) {
        List<List<Object>> actual = rows(columns);
        Queries.with(Settings.DEVICE, "cpu", () -> Queries.assertClose(actual, rows(columns), 1e-6));
    }

    private static List<List<Object>> rows(String columns) {
        return Queries.rows(
                "SELECT %s FROM (SELECT id, la_random(6, 6, id) a, la_random(6, 1, -id) b FROM range(0, %s, 1, 1))"
                        .formatted(columns, ROWS));
    }
}
