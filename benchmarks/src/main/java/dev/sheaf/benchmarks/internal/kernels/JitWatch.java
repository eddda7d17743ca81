package dev.sheaf.benchmarks.internal.kernels;

import java.lang.management.ManagementFactory;
import java.time.Duration;

/** Tells whether the JIT is at work, from the CPU time of the other threads. Its own counter misses a long compile. */
final class JitWatch {
    /** Above what the collector takes for a peer that allocates. */
    private static final double BUSY_SHARE = 0.2;

    private static final double BOXING_BYTES_PER_NANO = 0.3;

    private long allocated = ownBytes();
    private long process = processNanos();
    private long own = ownNanos();

    /** Whether it has been busy since the last call. */
    boolean wasBusy() {
        long processSpent = processNanos() - process;
        long ownSpent = ownNanos() - own;
        process += processSpent;
        own += ownSpent;
        return processSpent - ownSpent > BUSY_SHARE * ownSpent;
    }

    /** As {@link #wasBusy}, or waiting for enough calls of a method whose vectors are still boxed. No contestant may allocate much. */
    boolean wasBusyOrBoxing() {
        long nanos = ownNanos() - own;
        long bytes = ownBytes() - allocated;
        allocated += bytes;
        return wasBusy() || bytes > BOXING_BYTES_PER_NANO * nanos;
    }

    private static long ownBytes() {
        return ((com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }

    private static long processNanos() {
        return ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .orElse(Duration.ZERO)
                .toNanos();
    }

    private static long ownNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }
}
