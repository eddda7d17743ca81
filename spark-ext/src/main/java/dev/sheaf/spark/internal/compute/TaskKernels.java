package dev.sheaf.spark.internal.compute;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Shape;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/**
 * The kernels that one thread of a task has used lately. They are closed when the task ends, however it ends.
 *
 * <p>A thread may outlive its task, as the one that feeds {@code pipe} does. So a kernel leaves the cache while it runs,
 * and one that comes back too late is closed then.
 */
final class TaskKernels {
    private static final int MAX_KERNELS = 256;

    /** A kernel's scratch space is a small multiple of its largest matrix for each core, so the sum of those bounds the cache. */
    private static final long MAX_MATRIX_BYTES = 2 << 20;

    private static final ThreadLocal<TaskKernels> CURRENT = new ThreadLocal<>();

    private final TaskContext task;
    private final Map<Key, Held> leastRecentFirst = new LinkedHashMap<>();
    private long matrixBytes;
    private boolean closed;

    private record Key(Backend backend, Problem problem) {
        long matrixBytes() {
            LongStream outputs = problem.outputs().stream()
                    .mapToLong(output -> output.shape().size());
            LongStream arguments = problem.shapes().stream().mapToLong(Shape::size);
            return LongStream.concat(arguments, outputs).max().orElse(0)
                    * problem.type().bytes();
        }
    }

    private record Held(Kernel kernel, long matrixBytes) {}

    private TaskKernels(TaskContext task) {
        this.task = task;
        task.addTaskCompletionListener((org.apache.spark.util.TaskCompletionListener) finished -> {
            CURRENT.remove();
            close();
        });
    }

    /** Lends {@code work} a kernel. */
    static void use(Backend backend, Problem problem, Consumer<Kernel> work) {
        TaskContext task = TaskContext.get();
        if (task == null) {
            try (Kernel kernel = backend.prepare(problem)) {
                work.accept(kernel);
            }
            return;
        }
        TaskKernels cache = CURRENT.get();
        if (cache == null || cache.task != task) {
            cache = new TaskKernels(task);
            CURRENT.set(cache);
        }
        Key key = new Key(backend, problem);
        Held cached = cache.take(key);
        Held held = cached == null ? new Held(backend.prepare(problem), task.cpus() * key.matrixBytes()) : cached;
        try {
            work.accept(held.kernel);
        } finally {
            cache.put(key, held);
        }
    }

    /** Takes the kernel out, or else makes room for it. */
    private synchronized @Nullable Held take(Key key) {
        Held held = leastRecentFirst.remove(key);
        if (held == null) {
            evictWhile(() -> leastRecentFirst.size() >= MAX_KERNELS || matrixBytes > MAX_MATRIX_BYTES);
        } else {
            matrixBytes -= held.matrixBytes;
        }
        return held;
    }

    private synchronized void put(Key key, Held held) {
        if (closed) {
            held.kernel.close();
        } else {
            leastRecentFirst.put(key, held);
            matrixBytes += held.matrixBytes;
        }
    }

    private synchronized void close() {
        closed = true;
        evictWhile(() -> !leastRecentFirst.isEmpty());
    }

    private void evictWhile(BooleanSupplier condition) {
        Iterator<Held> entries = leastRecentFirst.values().iterator();
        while (condition.getAsBoolean()) {
            Held held = entries.next();
            matrixBytes -= held.matrixBytes;
            entries.remove();
            held.kernel.close();
        }
    }
}
