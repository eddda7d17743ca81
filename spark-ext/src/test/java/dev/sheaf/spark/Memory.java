package dev.sheaf.spark;

import java.lang.management.ManagementFactory;

/** What this JVM holds. */
public final class Memory {
    private Memory() {}

    public static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
