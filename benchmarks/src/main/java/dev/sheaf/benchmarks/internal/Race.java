package dev.sheaf.benchmarks.internal;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * Times contestants on the same batch. They take short turns, so that a busy spell on the machine falls on all alike,
 * and each is scored by its fastest turn, which leaves out both that noise and the JIT's warm-up.
 *
 * @param budget the time that each contestant gets
 * @param clock nanoseconds
 */
record Race(Duration budget, LongSupplier clock) {
    /** Shorter than a time slice, so that some turns run undisturbed. */
    private static final long TURN_NANOS = 2_000_000;

    private static final int MIN_TURNS = 3;

    Race(Duration budget) {
        this(budget, System::nanoTime);
    }

    /**
     * Nanoseconds per matrix, for each contestant that supports the problem.
     *
     * @throws IllegalStateException if one of them gives a wrong answer
     */
    Map<String, Double> run(Heat heat, List<Batch> arguments, Map<String, Backend> contestants) {
        Problem problem = heat.problem();
        List<Runner> runners = new ArrayList<>();
        try {
            contestants.forEach((name, backend) -> {
                if (backend.supports(problem)) {
                    runners.add(new Runner(
                            name,
                            backend.prepare(problem),
                            new Result(problem, arguments.get(0).count())));
                }
            });
            while (!runners.stream().allMatch(this::isDone)) {
                runners.stream().filter(runner -> !isDone(runner)).forEach(runner -> takeTurn(runner, arguments));
            }
            Map<String, Double> times = new LinkedHashMap<>();
            for (Runner runner : runners) {
                Accuracy.check(runner.name, heat, arguments, runner.result);
                times.put(runner.name, runner.best);
            }
            return times;
        } finally {
            runners.forEach(runner -> runner.kernel.close());
        }
    }

    private boolean isDone(Runner runner) {
        return runner.turns >= MIN_TURNS && runner.spent >= budget.toNanos();
    }

    private void takeTurn(Runner runner, List<Batch> arguments) {
        long start = clock.getAsLong();
        long matrices = 0;
        long elapsed;
        do {
            runner.kernel.run(arguments, runner.result);
            matrices += runner.result.count();
            elapsed = clock.getAsLong() - start;
        } while (elapsed < TURN_NANOS);
        runner.turns++;
        runner.spent += elapsed;
        runner.best = Math.min(runner.best, (double) elapsed / matrices);
    }

    private static final class Runner {
        final String name;
        final Kernel kernel;
        final Result result;
        int turns;
        long spent;
        double best = Double.POSITIVE_INFINITY;

        Runner(String name, Kernel kernel, Result result) {
            this.name = name;
            this.kernel = kernel;
            this.result = result;
        }
    }
}
