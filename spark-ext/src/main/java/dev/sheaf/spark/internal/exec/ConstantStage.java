package dev.sheaf.spark.internal.exec;

import dev.sheaf.spark.internal.expr.KernelCall;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Computes a call that reads no column once, and gives every row its result. */
final class ConstantStage implements Iterator<Frame> {
    private final Iterator<Frame> upstream;
    private final KernelCall call;
    private final int index;
    private final Batcher.Listener listener;

    /** A NULL result is not kept: it costs no kernel, and an invalid row must be counted each time. */
    private @Nullable Object result;

    ConstantStage(Iterator<Frame> upstream, KernelCall call, int index, Batcher.Listener listener) {
        this.upstream = upstream;
        this.call = call;
        this.index = index;
        this.listener = listener;
    }

    @Override
    public boolean hasNext() {
        return upstream.hasNext();
    }

    @Override
    public Frame next() {
        Frame frame = upstream.next();
        if (result == null) {
            result = call.evaluator().applyAlone(call.evalColumns(frame.row()), listener);
        }
        frame.setResult(index, result);
        return frame;
    }
}
