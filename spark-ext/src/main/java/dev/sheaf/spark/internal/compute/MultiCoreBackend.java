package dev.sheaf.spark.internal.compute;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Router;
import dev.sheaf.kernels.cpu.CpuBackends;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** A CPU backend on all the cores of a task. Each takes a share of a batch, so every matrix keeps its bits. */
record MultiCoreBackend(Backend base, int cores) implements Backend {
    /** A share that takes less than this is not worth waking a thread for. */
    private static final long LEAST_SHARE_NANOS = 100_000;

    private static final Executor THREADS = Executors.newCachedThreadPool(work -> {
        // It outlives the task, and so must not inherit that task's state.
        Thread thread = new Thread(null, work, "sheaf-task-core", 0, false);
        thread.setDaemon(true);
        return thread;
    });

    /** The same routes. Plain loops cost no more than handing their batch to another core, and stay as they are. */
    static Router over(Router router, int cores) {
        return cores == 1
                ? router
                : new Router(router.backends().stream()
                        .map(backend ->
                                backend == CpuBackends.loops() || backend.name().equals(Routes.GPU)
                                        ? backend
                                        : new MultiCoreBackend(backend, cores))
                        .toList());
    }

    @Override
    public String name() {
        return base.name();
    }

    @Override
    public boolean supports(Problem problem) {
        return base.supports(problem);
    }

    @Override
    public Problem omitting(Problem problem, Set<String> unread) {
        return base.omitting(problem, unread);
    }

    @Override
    public Problem padded(Problem problem) {
        return base.padded(problem);
    }

    @Override
    public long preferredBatchBytes() {
        return cores * base.preferredBatchBytes();
    }

    @Override
    public int preferredBatchMultiple() {
        return cores * base.preferredBatchMultiple();
    }

    @Override
    public Kernel prepare(Problem problem) {
        return new SharingKernel(problem);
    }

    private final class SharingKernel implements Kernel {
        private final Problem problem;
        private final Kernel own;

        /** Made as they are needed. */
        private final List<Helper> helpers = new ArrayList<>();

        /** On the task's own thread, in the last batch. */
        private double nanosPerMatrix = LEAST_SHARE_NANOS;

        SharingKernel(Problem problem) {
            this.problem = problem;
            own = base.prepare(problem);
        }

        @Override
        public void run(List<Batch> arguments, Result result) {
            int count = arguments.get(0).count();
            int share = share(count);
            List<CompletableFuture<?>> others = new ArrayList<>();
            try {
                for (int from = share; from < count; from += share) {
                    if (helpers.size() == others.size()) {
                        helpers.add(new Helper(base.prepare(problem), result.another(0, Batch::allocate)));
                    }
                    others.add(
                            helpers.get(others.size()).start(arguments, result, from, Math.min(count, from + share)));
                }
                int mine = Math.min(count, share);
                long start = System.nanoTime();
                own.run(arguments.stream().map(all -> all.first(mine)).toList(), result);
                nanosPerMatrix = (double) (System.nanoTime() - start) / Math.max(1, mine);
            } finally {
                // Not even an interrupt ends this wait, since the kernels' memory is freed next.
                CompletableFuture.allOf(others.toArray(CompletableFuture[]::new))
                        .join();
            }
        }

        @Override
        public void close() {
            own.close();
            helpers.forEach(helper -> helper.kernel.close());
        }

        /** The matrices for each thread, in whole vectors. */
        private int share(int count) {
            double threads = Math.max(1, Math.min(cores, Math.floor(count * nanosPerMatrix / LEAST_SHARE_NANOS)));
            int multiple = base.preferredBatchMultiple();
            return multiple * (int) Math.max(1, Math.ceil(count / threads / multiple));
        }
    }

    private static final class Helper {
        private final Kernel kernel;
        private Result answers;

        Helper(Kernel kernel, Result answers) {
            this.kernel = kernel;
            this.answers = answers;
        }

        CompletableFuture<?> start(List<Batch> arguments, Result result, int from, int to) {
            return CompletableFuture.runAsync(() -> run(arguments, result, from, to), THREADS);
        }

        private void run(List<Batch> arguments, Result result, int from, int to) {
            int[] matrices = IntStream.range(from, to).toArray();
            if (answers.count() < matrices.length) {
                answers = answers.another(matrices.length, Batch::allocate);
            }
            kernel.run(arguments.stream().map(all -> all.select(matrices)).toList(), answers);
            answers.copyTo(0, result, from, matrices.length);
        }
    }
}
