package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.conformance.Conformance;
import dev.sheaf.kernels.cpu.CpuBackends;

class LapackConformanceTest extends Conformance {
    @Override
    protected Backend backend() {
        return CpuBackends.lapack();
    }
}
