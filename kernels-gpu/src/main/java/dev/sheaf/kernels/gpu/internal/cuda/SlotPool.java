package dev.sheaf.kernels.gpu.internal.cuda;

import dev.sheaf.kernels.gpu.GpuException;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import jcuda.driver.CUcontext;
import jcuda.driver.JCudaDriver;

/**
 * The slots of one GPU, made as they are first needed and then reused. They bound its memory: a fixed number of them,
 * and at most one that has outgrown its arena. A thread may wait only for its first slot, so none can deadlock.
 */
public final class SlotPool {
    /** Two for each of 16 tasks: 256 MiB pinned, and 1 GiB on the device. */
    private static final int MOST_SLOTS = 32;

    /** Other processes may share the GPU, so on a small one the arenas stay within this part of its memory. */
    private static final int SHARE_OF_MEMORY = 16;

    private final CUcontext context;
    private final int capacity;
    private final Semaphore free;
    private final Semaphore oversize = new Semaphore(1, true);
    private final Deque<Slot> idle = new ConcurrentLinkedDeque<>();

    SlotPool(CUcontext context, long memoryBytes) {
        this.context = context;
        capacity = (int) Math.max(1, Math.min(MOST_SLOTS, memoryBytes / SHARE_OF_MEMORY / Slot.ARENA_BYTES));
        free = new Semaphore(capacity, true);
    }

    /** Waits for a slot. Closing it gives it back. */
    public Slot take() {
        await(free);
        return reuseOrCreate();
    }

    /** A further slot, if one is free and no other thread waits for its first. */
    public Optional<Slot> takeSpare() {
        return !free.hasQueuedThreads() && free.tryAcquire() ? Optional.of(reuseOrCreate()) : Optional.empty();
    }

    /** The number of slots that are taken. */
    public int inUse() {
        return capacity - free.availablePermits();
    }

    /** Starts a thread for work that needs the context. */
    void inBackground(Runnable work) {
        Runnable inContext = () -> {
            JCudaDriver.cuCtxSetCurrent(context);
            work.run();
        };
        Thread thread = new Thread(inContext, "sheaf-gpu-drain");
        thread.setDaemon(true);
        thread.start();
    }

    void giveBack(Slot slot) {
        idle.push(slot);
        free.release();
    }

    void beginOversize() {
        await(oversize);
    }

    void endOversize() {
        oversize.release();
    }

    private Slot reuseOrCreate() {
        try {
            Slot slot = idle.poll();
            return slot != null ? slot : new Slot(this);
        } catch (RuntimeException | Error e) {
            free.release();
            throw e;
        }
    }

    private static void await(Semaphore semaphore) {
        try {
            semaphore.acquire();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new GpuException("Interrupted while waiting for GPU memory.", e);
        }
    }
}
