package dev.sheaf.kernels.gpu.internal.cuda;

import dev.sheaf.kernels.gpu.GpuException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Loads a part of the installation on first use, and remembers it, or why it is missing. */
final class Once<T> {
    private final Supplier<T> loader;
    private @Nullable T value;
    private @Nullable GpuException failure;

    Once(Supplier<T> loader) {
        this.loader = loader;
    }

    synchronized T get() {
        if (failure != null) {
            throw new GpuException(String.valueOf(failure.getMessage()), failure);
        }
        if (value == null) {
            try {
                value = loader.get();
            } catch (GpuException e) {
                failure = e;
                throw e;
            }
        }
        return value;
    }
}
