package dev.sheaf.spark.internal.compute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Router;
import dev.sheaf.kernels.cpu.CpuBackends;
import dev.sheaf.kernels.ops.Lu;
import dev.sheaf.kernels.ops.Svd;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MultiCoreBackendTest {
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private final AtomicInteger open = new AtomicInteger();

    @ParameterizedTest
    @CsvSource({"8, 100, 3", "8, 16, 1", "8, 0, 1", "3, 33, 3", "200, 2, 2", "200, 7, 3"})
    void coresShareABatchAndKeepItsBits(int order, int count, int kernels) {
        Operation svd = new Svd(Svd.Vectors.THIN);
        Batch a = random(order, count);
        Backend base = CpuBackends.router().route(Problem.of(svd, List.of(a)));
        AtomicInteger runs = new AtomicInteger();
        Result alone = base.run(svd, a);
        Result shared = new MultiCoreBackend(watched(base, batch -> runs.incrementAndGet()), 3).run(svd, a);
        for (int output = 0; output < 3; output++) {
            assertThat(shared.get(output).doubles()).isEqualTo(alone.get(output).doubles());
        }
        assertThat(IntStream.range(0, count)).allMatch(i -> shared.status(i) == alone.status(i));
        assertThat(runs).hasValue(base.name().equals("lapack") ? Math.max(1, Math.min(3, count)) : kernels);
        assertThat(threads.size() > 1).isEqualTo(runs.get() > 1);
        assertThat(open).hasValue(0);
    }

    @Test
    void aFailureOnAnotherCoreFailsTheBatch() {
        Thread own = Thread.currentThread();
        Backend failing = watched(CpuBackends.lapack(), batch -> {
            if (Thread.currentThread() != own) {
                throw new IllegalStateException("out of luck");
            }
        });
        assertThatThrownBy(() -> new MultiCoreBackend(failing, 2).run(new Lu(true), random(3, 4)))
                .hasMessageContaining("out of luck");
        assertThat(open).hasValue(0);
    }

    @Test
    void loopsAndOneCoreStayAsTheyAre() {
        Router cpu = CpuBackends.router();
        assertThat(MultiCoreBackend.over(cpu, 1)).isSameAs(cpu);
        assertThat(MultiCoreBackend.over(cpu, 2).backends())
                .filteredOn(backend -> !(backend instanceof MultiCoreBackend))
                .containsExactly(CpuBackends.loops());
    }

    /** The last matrix is not finite. */
    private static Batch random(int order, int count) {
        double[] values =
                new Random(order).doubles((long) count * order * order).toArray();
        Arrays.fill(values, Math.max(0, values.length - 1), values.length, Double.NaN);
        return Batch.of(values, count, order, order);
    }

    private Backend watched(Backend base, Consumer<Batch> beforeRun) {
        return new Backend() {
            @Override
            public String name() {
                return base.name();
            }

            @Override
            public boolean supports(Problem problem) {
                return base.supports(problem);
            }

            @Override
            public int preferredBatchMultiple() {
                return base.name().equals("lapack") ? 1 : 16;
            }

            @Override
            public Kernel prepare(Problem problem) {
                Kernel kernel = base.prepare(problem);
                open.incrementAndGet();
                return new Kernel() {
                    @Override
                    public void run(List<Batch> arguments, Result result) {
                        threads.add(Thread.currentThread());
                        beforeRun.accept(arguments.get(0));
                        kernel.run(arguments, result);
                    }

                    @Override
                    public void close() {
                        kernel.close();
                        open.decrementAndGet();
                    }
                };
            }
        };
    }
}
