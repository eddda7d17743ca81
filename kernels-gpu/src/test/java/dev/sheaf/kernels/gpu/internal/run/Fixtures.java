package dev.sheaf.kernels.gpu.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.gpu.internal.cuda.Device;
import dev.sheaf.kernels.gpu.internal.plan.Parameters;
import dev.sheaf.kernels.gpu.internal.plan.Plan;
import dev.sheaf.kernels.ops.Lu;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** What the tests of this package share. */
final class Fixtures {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private Fixtures() {}

    static Batch random(int count, int rows, int cols) {
        return Batch.of(
                new Random(count).doubles((long) count * rows * cols, -1, 1).toArray(), count, rows, cols);
    }

    /** The matrices at these places. */
    static Batch select(Batch batch, int... places) {
        Batch selected = Batch.allocate(batch.type(), batch.shape(), places.length);
        for (int i = 0; i < places.length; i++) {
            batch.copyTo(places[i], selected, i, 1);
        }
        return selected;
    }

    /** Compiles a kernel from the test resources, and gives what runs it. */
    static Runnable testKernel(String header, String operation) {
        List<Batch> arguments = List.of(random(1, 2, 2));
        Problem problem = Problem.of(new Lu(true), arguments);
        Plan plan = Plan.batched(header, operation, new Parameters(2, 2, 0, 0, List.of()));
        Pipeline pipeline = new Pipeline(Device.at(0), problem, plan);
        return () -> pipeline.run(arguments, new Result(problem, 1));
    }

    /** Starts work on a new thread, and interrupts that after a pause. Gives what the work throws. */
    static CompletableFuture<Throwable> interruptAfter(Runnable pause, Runnable work) {
        CompletableFuture<Throwable> ending = new CompletableFuture<>();
        Thread thread = new Thread(work);
        thread.setUncaughtExceptionHandler((unused, thrown) -> ending.complete(thrown));
        thread.start();
        pause.run();
        thread.interrupt();
        return ending;
    }

    /** An interrupted thread's slots come back when the device has done with them. */
    static void awaitEverySlot() {
        await("every slot is back", () -> Device.at(0).slots().inUse() == 0);
    }

    static void await(String what, BooleanSupplier condition) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now()).as(what).isBefore(deadline);
            LockSupport.parkNanos(1_000_000);
        }
    }
}
