package dev.sheaf.spark.internal.exec;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.spark.internal.Cancellation;
import dev.sheaf.spark.internal.value.RowWriter;
import dev.sheaf.spark.internal.value.SizeLimit;
import dev.sheaf.spark.internal.value.Stack;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The waiting rows that pose the same problem, and then their result. */
final class ShapeGroup {
    private final Problem problem;
    private final Backend backend;
    private final RowWriter writer;
    private final long argumentBytes;
    private final long resultBytes;
    private final long askedBytes;
    private final List<Batcher.Ticket> tickets = new ArrayList<>();
    private int count;
    private @Nullable Result result;

    ShapeGroup(Problem asked, Backend backend, Set<String> unread, RowWriter writer) {
        this.problem = backend.omitting(asked, unread);
        this.backend = backend;
        this.writer = writer;
        this.argumentBytes = problem.shapes().stream().mapToLong(Shape::size).sum()
                * problem.type().bytes();
        this.resultBytes = resultBytes(problem);
        this.askedBytes = resultBytes(asked);
    }

    private static long resultBytes(Problem problem) {
        // Summed as doubles, which saturate where longs would wrap. The slot is the status's.
        return (long) (SizeLimit.SLOT_BYTES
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

    /** The memory that one matrix's arguments and results take. */
    long matrixBytes() {
        return argumentBytes + resultBytes;
    }

    /** The size of one matrix's result with its unread fields, so that the limit does not depend on the route. */
    long askedBytes() {
        return askedBytes;
    }

    boolean isIdle() {
        return tickets.isEmpty();
    }

    /** The result of the row whose matrices start at {@code from}. */
    Object value(int from, int[] dims) {
        return writer.write(result(), from, dims);
    }

    private Result result() {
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

    void run(ArgumentBuffers buffers, Batcher.Listener listener) {
        if (isIdle()) {
            return;
        }
        // A recycled result is kept unless it is too small, or wastes much.
        if (result == null || result.count() < count || result.count() > 4L * count) {
            result = new Result(problem, count);
        }
        if (count > 0) {
            int chunk = chunk();
            KernelCache.use(backend, problem, kernel -> runInChunks(kernel, buffers.lend(problem, chunk), listener));
        }
    }

    /** Forgets the rows. With {@code recycle}, the next window overwrites their result. */
    void clear(boolean recycle) {
        tickets.clear();
        count = 0;
        if (!recycle) {
            result = null;
        }
    }

    /**
     * The matrices in one run of the kernel: about as many as the backend likes. That bounds the wait for a cancelled
     * task, and the copies of a broadcast argument.
     */
    private int chunk() {
        int multiple = backend.preferredBatchMultiple();
        long chunks = Math.max(1, Math.round((double) count * matrixBytes() / backend.preferredBatchBytes()));
        long even = (count + chunks - 1) / chunks;
        return (int) Math.min(count, (even + multiple - 1) / multiple * multiple);
    }

    private void runInChunks(Kernel kernel, List<Batch> buffers, Batcher.Listener listener) {
        int chunk = buffers.get(0).count();
        Result part = chunk == count ? result() : new Result(problem, chunk);
        for (int from = 0; from < count; from += chunk) {
            Cancellation.check();
            int matrices = Math.min(chunk, count - from);
            gather(from, from + matrices, buffers);
            List<Batch> arguments = matrices == chunk
                    ? buffers
                    : buffers.stream().map(buffer -> buffer.first(matrices)).toList();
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
        int outputs = problem.outputs().size();
        for (int output = 0; output < outputs; output++) {
            part.get(output).copyTo(0, result().get(output), at, matrices);
        }
        for (int i = 0; i < matrices; i++) {
            result().setStatus(at + i, part.status(i));
        }
    }
}
