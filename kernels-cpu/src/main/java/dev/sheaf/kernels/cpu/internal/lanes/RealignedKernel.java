package dev.sheaf.kernels.cpu.internal.lanes;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Result;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.function.Supplier;

/** Prepares a kernel afresh after a collection, which may have moved its scratch space off the {@link CacheLines}. */
final class RealignedKernel implements Kernel {
    /** The matrices that a kernel computes before it may be replaced, beside which preparing one costs little. */
    private static final int LEAST_USE = 1 << 10;

    private final Supplier<Kernel> preparation;
    private Kernel kernel;
    private WeakReference<Object> untilCollection = new WeakReference<>(new Object());
    private long use;

    RealignedKernel(Supplier<Kernel> preparation) {
        this.preparation = preparation;
        kernel = preparation.get();
    }

    @Override
    public void run(List<Batch> arguments, Result result) {
        if (use >= LEAST_USE && untilCollection.refersTo(null)) {
            Kernel moved = kernel;
            untilCollection = new WeakReference<>(new Object());
            kernel = preparation.get();
            use = 0;
            moved.close();
        }
        use += arguments.get(0).count();
        kernel.run(arguments, result);
    }

    @Override
    public void close() {
        kernel.close();
    }
}
