package dev.sheaf.kernels.cpu.internal.lanes.pack;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.cpu.internal.composed.ComposedBackend;
import dev.sheaf.kernels.cpu.internal.lapack.LapackBackend;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the hard matrices of a batch on a more careful kernel. That is prepared on first use, since most batches have none. */
public final class Referral {
    private final Supplier<Kernel> preparation;
    private @Nullable Kernel kernel;

    /** Prepares nothing yet. */
    public Referral(Supplier<Kernel> preparation) {
        this.preparation = preparation;
    }

    /** To LAPACK, or to a formula in its routines. */
    public static Referral toLapack(Problem problem) {
        return new Referral(() -> {
            Backend lapack = new LapackBackend();
            return (lapack.supports(problem) ? lapack : new ComposedBackend(lapack)).prepare(problem);
        });
    }

    /** Replaces the outputs and statuses of these matrices. */
    public void run(List<Batch> arguments, Result result, int... matrices) {
        if (kernel == null) {
            kernel = preparation.get();
        }
        Result answers = result.another(matrices.length, Batch::allocate);
        kernel.run(arguments.stream().map(argument -> argument.select(matrices)).toList(), answers);
        for (int i = 0; i < matrices.length; i++) {
            answers.copyTo(i, result, matrices[i], 1);
        }
    }

    /** Closes the kernel, if there is one. */
    public void close() {
        if (kernel != null) {
            kernel.close();
        }
    }
}
