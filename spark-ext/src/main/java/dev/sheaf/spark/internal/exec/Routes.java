package dev.sheaf.spark.internal.exec;

import dev.sheaf.kernels.Router;
import dev.sheaf.kernels.cpu.CpuBackends;
import dev.sheaf.spark.SheafException;
import dev.sheaf.spark.internal.Settings;
import java.util.List;

/** The backends that a task may use. */
public final class Routes {
    /** Every backend's name, for the metrics. */
    public static final List<String> NAMES = List.of("lanes", "lapack");

    private static final Router CPU = CpuBackends.router();

    private Routes() {}

    /** The router for the running task. */
    static Router forTask(Settings.Device device) {
        if (device == Settings.Device.GPU) {
            throw new SheafException("SHEAF_NO_GPU", Settings.DEVICE + " is gpu, but this build has no GPU backend");
        }
        return CPU;
    }
}
