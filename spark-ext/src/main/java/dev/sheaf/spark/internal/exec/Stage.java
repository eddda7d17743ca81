package dev.sheaf.spark.internal.exec;

import dev.sheaf.spark.internal.Unchecked;
import dev.sheaf.spark.internal.expr.KernelCall;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Computes one call for a stream of rows, a bounded window at a time, and keeps their order.
 *
 * <p>A failure is raised when its row's turn comes, after the rows before it. So reading ahead cannot fail a query, such
 * as one with a {@code LIMIT}, that would pass row by row.
 */
final class Stage implements Iterator<Frame> {
    private final Iterator<Frame> upstream;
    private final KernelCall call;
    private final int index;
    private final Batcher batcher;
    private final Queue<Waiting> window = new ArrayDeque<>();
    private @Nullable Exception failure;

    private record Waiting(Frame frame, Batcher.@Nullable Ticket ticket) {}

    Stage(Iterator<Frame> upstream, KernelCall call, int index, Demand demand, Batcher.Listener listener) {
        this.upstream = upstream;
        this.call = call;
        this.index = index;
        this.batcher = call.evaluator().newBatcher(demand, listener);
    }

    @Override
    public boolean hasNext() {
        if (window.isEmpty() && failure == null) {
            batcher.clear();
            fill();
            batcher.run();
        }
        if (window.isEmpty() && failure != null) {
            throw Unchecked.raise(failure);
        }
        return !window.isEmpty();
    }

    @Override
    public Frame next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Waiting next = window.remove();
        next.frame.setResult(index, next.ticket == null ? null : next.ticket.value());
        return next.frame;
    }

    private void fill() {
        try {
            for (long bytes = 0; !batcher.isFull(bytes) && upstream.hasNext(); ) {
                Frame frame = upstream.next();
                Batcher.Ticket ticket = call.evaluator().submit(call.evalColumns(frame.row()), batcher);
                frame.park(ticket == null ? 0 : ticket.bytes());
                window.add(new Waiting(frame, ticket));
                bytes += frame.bytes();
            }
        } catch (Exception e) {
            failure = e;
        }
    }
}
