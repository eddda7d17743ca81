package dev.sheaf.kernels.gpu;

import dev.sheaf.kernels.gpu.internal.cuda.Card;
import dev.sheaf.kernels.gpu.internal.cuda.Driver;
import dev.sheaf.kernels.gpu.internal.cuda.Nvrtc;
import dev.sheaf.kernels.gpu.internal.cuda.Solver;
import java.util.List;
import java.util.stream.IntStream;

/** Describes the parts of CUDA that Sheaf uses. Each method throws {@link GpuException} if its part is missing. */
public final class CudaInstallation {
    private CudaInstallation() {}

    /** The newest CUDA that the driver runs, such as {@code CUDA 13.0}. */
    public static String driver() {
        int version = Driver.version();
        return "CUDA " + version / 1000 + "." + version % 1000 / 10;
    }

    /** The version and file of the compiler. */
    public static String nvrtc() {
        return Nvrtc.get().toString();
    }

    /** The files of cuSOLVER and cuBLAS, which only large matrices need. */
    public static String solver() {
        return Solver.describe();
    }

    /** The GPUs that this process sees, by ordinal. */
    public static List<String> gpus() {
        return IntStream.range(0, Driver.deviceCount())
                .mapToObj(ordinal -> Card.at(ordinal).toString())
                .toList();
    }
}
