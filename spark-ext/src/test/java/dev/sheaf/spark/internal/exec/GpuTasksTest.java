package dev.sheaf.spark.internal.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.conformance.Conformance;
import dev.sheaf.kernels.gpu.GpuBackend;
import dev.sheaf.kernels.gpu.GpuException;
import dev.sheaf.spark.Queries;
import dev.sheaf.spark.internal.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.opentest4j.TestAbortedException;

/** Real tasks on this machine, whether or not it has a GPU. */
class GpuTasksTest {
    private static final String SVD = "SELECT la_svd(la_random(64, 64, id)).s[0] FROM range(10)";
    private static final boolean HAS_GPU = hasGpu();

    @Test
    void withoutAGpuAutoUsesTheCpuAndGpuFails() {
        assumeFalse(HAS_GPU, "this machine has a GPU");
        assertThat(routes("auto", SVD)).doesNotContainKey("gpu").containsValue(10L);
        assertThatThrownBy(() -> routes("gpu", SVD)).hasMessageContainingAll("[SHEAF_NO_GPU]", "no GPU is usable");
    }

    @Test
    void eachSettingTakesItsRoute() {
        assumeTrue(HAS_GPU, "no GPU");
        String tiny = "SELECT la_lu(la_random(2, 2, id)).info FROM range(10)";
        assertThat(routes("auto", SVD)).containsOnlyKeys("gpu");
        assertThat(routes("auto", tiny)).doesNotContainKey("gpu");
        assertThat(routes("cpu", SVD)).doesNotContainKey("gpu");
        assertThat(routes("gpu", tiny)).containsOnlyKeys("gpu");
        assertThat(routes("gpu", "SELECT la_svd(la_random(4, 4, id), algorithm => 'qr').s FROM range(10)"))
                .containsOnlyKeys("lapack");
    }

    @Test
    void theSuitePassesInTasksThatShareTheGpu() {
        assumeTrue(HAS_GPU, "no GPU");
        JavaSparkContext spark = JavaSparkContext.fromSparkContext(Queries.SPARK.sparkContext());
        int tasks = spark.defaultParallelism();
        List<String> outcomes = spark.parallelize(
                        IntStream.range(0, tasks).boxed().toList(), tasks)
                .flatMap(task -> new Share().run(task, tasks).iterator())
                .collect();
        assertThat(outcomes).isNotEmpty().containsOnly("passed");
    }

    private static Map<String, Long> routes(String device, String query) {
        List<Map<String, Long>> routes = new ArrayList<>();
        Queries.with(
                Settings.DEVICE,
                device,
                () -> routes.add(Queries.run(Queries.sql(query)).routes()));
        return routes.get(0);
    }

    private static boolean hasGpu() {
        try {
            GpuBackend.open(0);
            return true;
        } catch (GpuException e) {
            if (System.getProperty("sheaf.gpu.required") != null) {
                throw e;
            }
            System.err.println("Skipping the tests of GPU tasks. " + e.getMessage());
            return false;
        }
    }

    /** One task's part of the suite. */
    private static final class Share extends Conformance {
        @Override
        protected Backend backend() {
            return Routes.forTask(Settings.Device.GPU).backends().get(0);
        }

        List<String> run(int task, int tasks) {
            List<DynamicTest> all = Stream.of(lu(), qr(), svd(), lstsq())
                    .flatMap(Function.identity())
                    .toList();
            List<String> outcomes = new ArrayList<>();
            for (int i = task; i < all.size(); i += tasks) {
                try {
                    all.get(i).getExecutable().execute();
                    outcomes.add("passed");
                } catch (TestAbortedException noData) {
                    System.err.println("Skipped " + all.get(i).getDisplayName());
                } catch (Throwable failure) {
                    outcomes.add(all.get(i).getDisplayName() + ": " + failure);
                }
            }
            return outcomes;
        }
    }
}
