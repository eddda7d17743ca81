package dev.sheaf.spark.internal;

import org.apache.spark.TaskContext;

/** Spark's scans notice a killed task only between batches of rows, and one row here may be much work. */
public final class Cancellation {
    private Cancellation() {}

    /** Throws if this thread's task has been killed. */
    public static void check() {
        TaskContext task = TaskContext.get();
        if (task != null) {
            task.killTaskIfInterrupted();
        }
    }
}
