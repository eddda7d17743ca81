package dev.sheaf.spark.internal.exec;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.spark.internal.value.SizeLimit;
import dev.sheaf.spark.internal.value.Stack;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** The waiting rows that pose the same problem, and then their result. */
final class ShapeGroup {
    private final Problem problem;
    private final Backend backend;
    private final long argumentBytes;
    private final long resultBytes;
    private final List<Batcher.Ticket> tickets = new ArrayList<>();
    private int count;
    private @Nullable Result result;

    ShapeGroup(Problem problem, Backend backend) {
        this.problem = problem;
        this.backend = backend;
        this.argumentBytes = problem.shapes().stream().mapToLong(Shape::size).sum()
                * problem.type().bytes();
        // Summed as doubles, which saturate where longs would wrap. The slot is the status's.
        this.resultBytes = (long) (SizeLimit.SLOT_BYTES
                + problem.outputs().stream()
                        .mapToDouble(output ->
                                (double) output.shape().size() * output.type().bytes())
                        .sum());
    }

    Problem problem() {
        return problem;
    }

    Backend backend() {
        return backend;
    }

    /** Per matrix. */
    long argumentBytes() {
        return argumentBytes;
    }

    /** Per matrix. */
    long resultBytes() {
        return resultBytes;
    }

    Result result() {
        return Objects.requireNonNull(result, "the batch has not run");
    }

    boolean fits(Stack[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            if (!arguments[i].shape().equals(problem.shapes().get(i))) {
                return false;
            }
        }
        return true;
    }

    Batcher.Ticket add(Stack[] arguments, int[] dims) {
        Batcher.Ticket ticket = new Batcher.Ticket(this, arguments, dims, count);
        tickets.add(ticket);
        count += ticket.count();
        return ticket;
    }

    /** Runs in chunks of about {@code maxBytes}, since broadcasting can make the arguments far larger than the row. */
    void run(long maxBytes, Batcher.Listener listener) {
        result = new Result(problem, count);
        if (count > 0) {
            long chunks = Math.max(1, Math.round((double) count * (argumentBytes + resultBytes) / maxBytes));
            int chunk = (int) ((count + chunks - 1) / chunks);
            KernelCache.use(backend, problem, kernel -> runInChunks(kernel, chunk, listener));
        }
        tickets.clear();
    }

    private void runInChunks(Kernel kernel, int chunk, Batcher.Listener listener) {
        List<Batch> buffers = problem.shapes().stream()
                .map(shape -> Batch.allocate(problem.type(), shape, chunk))
                .toList();
        Result part = chunk == count ? result() : new Result(problem, chunk);
        for (int from = 0; from < count; from += chunk) {
            stopIfKilled();
            int matrices = Math.min(chunk, count - from);
            gather(from, from + matrices, buffers);
            List<Batch> arguments =
                    buffers.stream().map(buffer -> buffer.first(matrices)).toList();
            long start = System.nanoTime();
            kernel.run(arguments, part);
            listener.ran(backend, part, matrices, System.nanoTime() - start);
            if (chunk < count) {
                keep(part, from, matrices);
            }
        }
    }

    private void gather(int from, int to, List<Batch> buffers) {
        for (Batcher.Ticket ticket : tickets) {
            int first = Math.max(from, ticket.from());
            int matrices = Math.min(to, ticket.from() + ticket.count()) - first;
            for (int i = 0; matrices > 0 && i < buffers.size(); i++) {
                ticket.arguments()[i].copyTo(
                        ticket.dims(), first - ticket.from(), matrices, buffers.get(i), first - from);
            }
        }
    }

    private void keep(Result part, int at, int matrices) {
        for (int output = 0; output < problem.outputs().size(); output++) {
            part.get(output).copyTo(0, result().get(output), at, matrices);
        }
        for (int i = 0; i < matrices; i++) {
            result().setStatus(at + i, part.status(i));
        }
    }

    private static void stopIfKilled() {
        TaskContext task = TaskContext.get();
        if (task != null) {
            task.killTaskIfInterrupted();
        }
    }
}
