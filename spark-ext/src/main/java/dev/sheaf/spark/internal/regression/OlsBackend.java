package dev.sheaf.spark.internal.regression;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;

/** Fits regressions on another backend's QR kernel, and under its name. */
record OlsBackend(Backend qr) implements Backend {
    @Override
    public String name() {
        return qr.name();
    }

    @Override
    public boolean supports(Problem problem) {
        return problem.operation() instanceof Ols
                && problem.type() == ElementType.F64
                && qr.supports(OlsKernel.factorisation(problem));
    }

    @Override
    public Kernel prepare(Problem problem) {
        return new OlsKernel(problem, qr);
    }

    @Override
    public long preferredBatchBytes() {
        return qr.preferredBatchBytes();
    }

    @Override
    public int preferredBatchMultiple() {
        return qr.preferredBatchMultiple();
    }
}
