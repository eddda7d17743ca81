package dev.sheaf.benchmarks.internal.kernels;

import dev.sheaf.benchmarks.internal.workload.Accuracy;
import dev.sheaf.benchmarks.internal.workload.Scenario;
import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * Times contestants on the same batch. They take short turns, so that a busy spell on the machine falls on all alike,
 * and each is scored by its fastest turn, which leaves out both that noise and the JIT's warm-up.
 *
 * @param budget the least time that each contestant gets
 * @param clock nanoseconds
 * @param jitWasBusy whether the JIT has been compiling since it was last asked
 */
record Race(Duration budget, LongSupplier clock, BooleanSupplier jitWasBusy) {
    /** Shorter than a time slice, so that some turns run undisturbed. */
    private static final long TURN_NANOS = 2_000_000;

    /** For each contestant, unless its whole budget is less. */
    private static final long LAP_NANOS = 500_000_000;

    private static final int MIN_TURNS = 3;
    private static final long MAX_NANOS = 40 * LAP_NANOS;

    private static final int MAX_LAPS = 80;

    Race(Duration budget) {
        this(budget, System::nanoTime, new JitWatch()::wasBusy);
    }

    /**
     * Nanoseconds per matrix, for each contestant that supports the problem.
     *
     * @throws IllegalStateException if one of them gives a wrong answer
     */
    Map<String, Double> run(Scenario scenario, List<Batch> arguments, Map<String, Backend> contestants) {
        Problem problem = scenario.problem();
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
            race(runners, arguments);
            Map<String, Double> times = new LinkedHashMap<>();
            for (Runner runner : runners) {
                Accuracy.check(runner.name, scenario, arguments, runner.result);
                times.put(runner.name, runner.best);
            }
            return times;
        } finally {
            runners.forEach(runner -> runner.kernel.close());
        }
    }

    /** Goes on past the budget until a whole lap has run without the JIT, since SIMD code is very slow before it. */
    private void race(List<Runner> runners, List<Batch> arguments) {
        boolean compiling = true;
        long lap = Math.max(TURN_NANOS, Math.min(LAP_NANOS, budget.toNanos()));
        for (long lapEnd = lap;
                lapEnd <= budget.toNanos()
                        || ((compiling || anyIsCold(runners)) && lapEnd <= Math.min(MAX_NANOS, MAX_LAPS * lap));
                lapEnd += lap) {
            while (!runners.isEmpty()) {
                // The one that has had least time goes next, so that a slow start does not use up its share.
                Runner next = Collections.min(runners, Comparator.comparingLong(runner -> runner.spent));
                if (next.spent >= lapEnd) {
                    break;
                }
                takeTurn(next, arguments);
            }
            // One long turn may fill several laps, in which its code does not run.
            if (runners.stream().allMatch(runner -> runner.ranSinceCheck)) {
                compiling = jitWasBusy.getAsBoolean();
                runners.forEach(runner -> runner.ranSinceCheck = false);
            }
        }
    }

    /** A first turn may load a library or run in the interpreter, and so use up a whole budget. */
    private static boolean anyIsCold(List<Runner> runners) {
        return runners.stream().anyMatch(runner -> runner.turns < MIN_TURNS);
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
        runner.ranSinceCheck = true;
        runner.spent += elapsed;
        runner.best = Math.min(runner.best, (double) elapsed / matrices);
    }

    private static final class Runner {
        final String name;
        final Kernel kernel;
        final Result result;
        boolean ranSinceCheck;
        long turns;
        long spent;
        double best = Double.POSITIVE_INFINITY;

        Runner(String name, Kernel kernel, Result result) {
            this.name = name;
            this.kernel = kernel;
            this.result = result;
        }
    }
}
