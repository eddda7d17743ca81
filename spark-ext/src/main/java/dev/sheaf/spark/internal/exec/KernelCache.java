package dev.sheaf.spark.internal.exec;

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

/** The kernels that a task has used lately. They are closed when the task ends, however it ends. */
final class KernelCache {
    private static final int MAX_KERNELS = 256;

    /** A kernel's scratch space is a small multiple of its largest matrix, so the sum of those bounds the cache. */
    private static final long MAX_MATRIX_BYTES = 2 << 20;

    private static final ThreadLocal<KernelCache> CURRENT = new ThreadLocal<>();

    private final TaskContext task;
    private final Map<Key, Kernel> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, true);
    private long matrixBytes;

    private record Key(Backend backend, Problem problem) {
        long matrixBytes() {
            LongStream outputs = problem.outputs().stream()
                    .mapToLong(output -> output.shape().size());
            LongStream arguments = problem.shapes().stream().mapToLong(Shape::size);
            return LongStream.concat(arguments, outputs).max().orElse(0)
                    * problem.type().bytes();
        }
    }

    private KernelCache(TaskContext task) {
        this.task = task;
        task.addTaskCompletionListener((org.apache.spark.util.TaskCompletionListener) finished -> {
            CURRENT.remove();
            evictWhile(() -> !leastRecentFirst.isEmpty());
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
        KernelCache cache = CURRENT.get();
        if (cache == null || cache.task != task) {
            cache = new KernelCache(task);
            CURRENT.set(cache);
        }
        work.accept(cache.get(new Key(backend, problem)));
    }

    private Kernel get(Key key) {
        Kernel kernel = leastRecentFirst.get(key);
        if (kernel == null) {
            evictWhile(() -> leastRecentFirst.size() >= MAX_KERNELS || matrixBytes > MAX_MATRIX_BYTES);
            kernel = key.backend.prepare(key.problem);
            leastRecentFirst.put(key, kernel);
            matrixBytes += key.matrixBytes();
        }
        return kernel;
    }

    private void evictWhile(BooleanSupplier condition) {
        Iterator<Map.Entry<Key, Kernel>> entries = leastRecentFirst.entrySet().iterator();
        while (condition.getAsBoolean()) {
            Map.Entry<Key, Kernel> entry = entries.next();
            matrixBytes -= entry.getKey().matrixBytes();
            Kernel kernel = entry.getValue();
            entries.remove();
            kernel.close();
        }
    }
}
