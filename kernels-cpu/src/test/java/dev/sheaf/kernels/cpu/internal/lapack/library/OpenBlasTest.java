package dev.sheaf.kernels.cpu.internal.lapack.library;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lapack.LapackKernel;
import dev.sheaf.kernels.cpu.internal.lapack.steps.MatrixSolver;
import dev.sheaf.kernels.internal.PrivateFolders;
import dev.sheaf.kernels.ops.Lu;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.bytedeco.javacpp.Loader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class OpenBlasTest {
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void isUnpackedInAPrivateFolder() throws IOException {
        OpenBlas.load();
        Path cache = Loader.getCacheDir().toPath();
        assertThat(cache).isDirectoryRecursivelyContaining("glob:**{libopenblas,libsheafblas}*");
        assertThat(PrivateFolders.claim(List.of(cache))).contains(cache);
    }

    @Test
    void threadsPastTheLastBufferWaitTheirTurn() throws InterruptedException {
        Batch a = Batch.of(new double[] {1}, 1, 1, 1);
        Problem problem = Problem.of(new Lu(true), List.of(a));
        AtomicInteger entered = new AtomicInteger();
        CompletableFuture<Status> finish = new CompletableFuture<>();
        MatrixSolver.Factory waiting = (posed, arena, lapack) -> (arguments, result, matrix) -> {
            entered.incrementAndGet();
            return finish.join();
        };
        List<Thread> threads = Stream.generate(() -> new LapackKernel(problem, waiting))
                .limit(200)
                .map(kernel -> new Thread(() -> kernel.run(List.of(a), new Result(problem, 1))))
                .toList();
        try {
            threads.forEach(Thread::start);
            while (entered.get() < OpenBlas.MOST_CALLERS
                    || threads.stream().anyMatch(thread -> thread.getState() != Thread.State.WAITING)) {
                Thread.sleep(1);
            }
            assertThat(entered).hasValue(OpenBlas.MOST_CALLERS);
        } finally {
            finish.complete(Status.OK);
        }
        for (Thread thread : threads) {
            thread.join();
        }
        assertThat(entered).hasValue(200);
    }

    /** There are more threads than the cache of buffers has slots, so some share one. Each holds two buffers at once. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void aBufferHasOneOwnerAtATime() {
        NativeLibrary library = NativeLibrary.getInstance(OpenBlas.libraryName());
        Set<Pointer> taken = ConcurrentHashMap.newKeySet();
        Set<Pointer> all = ConcurrentHashMap.newKeySet();
        Runnable borrower = () -> {
            for (int round = 0; round < 100; round++) {
                List<Pointer> mine = Stream.generate(
                                () -> library.getFunction("blas_memory_alloc").invokePointer(new Object[] {1}))
                        .limit(2)
                        .toList();
                assertThat(mine).allMatch(taken::add);
                all.addAll(mine);
                Thread.yield();
                mine.forEach(taken::remove);
                mine.forEach(buffer -> library.getFunction("blas_memory_free").invokeVoid(new Object[] {buffer}));
            }
        };
        for (int wave = 0; wave < 5; wave++) {
            Stream.generate(() -> CompletableFuture.runAsync(borrower, work -> new Thread(work).start()))
                    .limit(24)
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        assertThat(all).hasSizeLessThanOrEqualTo(2 * 24 + 64);
    }

    /** Its table has two buffers for each thread that it was built for. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void hasABufferForEachCaller() {
        assertThat(NativeLibrary.getInstance(OpenBlas.libraryName())
                        .getFunction("openblas_get_config")
                        .invokeString(new Object[0], false))
                .endsWith("MAX_THREADS=" + OpenBlas.MOST_CALLERS);
    }
}
