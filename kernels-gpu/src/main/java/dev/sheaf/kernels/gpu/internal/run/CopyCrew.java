package dev.sheaf.kernels.gpu.internal.run;

import dev.sheaf.kernels.gpu.internal.plan.GpuTuning;
import java.nio.ByteBuffer;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The threads that copy between the heap and pinned memory for one call, since a core fills only a fraction of the link.
 * The caller takes parts like the others, so it never waits for a thread to start.
 */
final class CopyCrew {
    /** Small, so that the threads finish together. */
    static final int PART_BYTES = 32 << 10;

    /** Waking a thread takes as long as its share of a copy, so it stays this long for the next. */
    private static final long LINGER_NANOS = 200_000;

    /** For all calls together. When every thread is busy a crew goes without, and one that is idle for a second ends. */
    static final Executor THREADS = new ThreadPoolExecutor(
            0,
            2 * GpuTuning.MOST_COPYING_THREADS,
            1,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            work -> {
                Thread thread = new Thread(null, work, "sheaf-gpu-copy", 0, false);
                thread.setDaemon(true);
                return thread;
            },
            new ThreadPoolExecutor.DiscardPolicy());

    private final Executor threads;
    private final int assistants;
    private final AtomicInteger recruited = new AtomicInteger();
    private volatile Copy current = new Copy(ByteBuffer.allocate(0), (part, offset) -> {});

    /** @param assistants the most threads that join the caller */
    CopyCrew(Executor threads, int assistants) {
        this.threads = threads;
        this.assistants = assistants;
    }

    /** The caller, without assistants. */
    static CopyCrew alone() {
        return new CopyCrew(Runnable::run, 0);
    }

    /** Gives each part of the buffer, with its offset, to {@code copier}. No thread touches it after this has ended. */
    void copy(ByteBuffer buffer, ObjIntConsumer<ByteBuffer> copier) {
        Copy copy = new Copy(buffer, copier);
        current = copy;
        try {
            for (int wanted = Math.min(assistants, copy.parts - 1) - recruited.get(); wanted > 0; wanted--) {
                recruited.incrementAndGet();
                threads.execute(this::assist);
            }
        } finally {
            copy.finish();
        }
    }

    private void assist() {
        long lastBusy = System.nanoTime();
        do {
            while (current.takePart()) {
                lastBusy = System.nanoTime();
            }
            Thread.onSpinWait();
        } while (System.nanoTime() - lastBusy < LINGER_NANOS);
        recruited.decrementAndGet();
    }

    private static final class Copy {
        private final ByteBuffer buffer;
        private final ObjIntConsumer<ByteBuffer> copier;
        private final int parts;
        private final AtomicInteger taken = new AtomicInteger();
        private final AtomicInteger ended = new AtomicInteger();
        private volatile @Nullable Throwable failure;

        Copy(ByteBuffer buffer, ObjIntConsumer<ByteBuffer> copier) {
            this.buffer = buffer;
            this.copier = copier;
            this.parts = (buffer.capacity() + PART_BYTES - 1) / PART_BYTES;
        }

        /** Copies a part, and tells whether one was left. */
        boolean takePart() {
            int part = taken.get() < parts ? taken.getAndIncrement() : parts;
            if (part >= parts) {
                return false;
            }
            int offset = part * PART_BYTES;
            try {
                copier.accept(buffer.slice(offset, Math.min(PART_BYTES, buffer.capacity() - offset)), offset);
            } catch (RuntimeException | Error e) {
                failure = e;
            }
            ended.incrementAndGet();
            return true;
        }

        void finish() {
            while (ended.get() < parts) {
                if (!takePart()) {
                    Thread.yield();
                }
            }
            if (failure instanceof RuntimeException exception) {
                throw exception;
            } else if (failure instanceof Error error) {
                throw error;
            }
        }
    }
}
