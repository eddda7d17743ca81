package dev.sheaf.spark.internal.exec;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Router;
import dev.sheaf.kernels.cpu.CpuBackends;
import dev.sheaf.kernels.gpu.GpuBackend;
import dev.sheaf.spark.internal.Settings;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.resource.ResourceInformation;

/** The backends that a task may use. */
public final class Routes {
    /** Every backend's name, for the metrics. */
    public static final List<String> NAMES = List.of("gpu", "lanes", "lapack");

    private static final Router CPU = CpuBackends.router();
    private static final Map<Integer, Backend> OPTIONAL = new ConcurrentHashMap<>();
    private static final Map<Integer, Backend> REQUIRED = new ConcurrentHashMap<>();

    private Routes() {}

    /** The router for the running task. */
    static Router forTask(Settings.Device device) {
        TaskContext task = TaskContext.get();
        // Outside a task, this is the driver working out a constant.
        if (device == Settings.Device.CPU || task == null) {
            return CPU;
        }
        boolean local = SparkEnv.get().executorId().equals("driver");
        OptionalInt gpu = gpuOf(task.resourcesJMap(), local, device);
        if (gpu.isEmpty()) {
            return CPU;
        }
        Backend first = device == Settings.Device.AUTO
                ? OPTIONAL.computeIfAbsent(gpu.getAsInt(), ordinal -> optional(ordinal, local))
                : REQUIRED.computeIfAbsent(gpu.getAsInt(), ordinal -> required(ordinal, local));
        return new Router(
                Stream.concat(Stream.of(first), CPU.backends().stream()).toList());
    }

    /** The CUDA ordinal of the GPU that Spark assigned to a task, or in local mode of the machine's first. */
    static OptionalInt gpuOf(Map<String, ResourceInformation> resources, boolean local, Settings.Device device) {
        ResourceInformation gpus = resources.get("gpu");
        String address = gpus != null && gpus.addresses().length > 0 ? gpus.addresses()[0] : local ? "0" : "";
        if (address.matches("\\d{1,9}")) {
            return OptionalInt.of(Integer.parseInt(address));
        }
        if (device == Settings.Device.AUTO) {
            return OptionalInt.empty();
        }
        throw RequiredGpu.unusable(
                address.isEmpty()
                        ? "Spark assigned no GPU to this task. Set spark.executor.resource.gpu.amount and"
                                + " spark.task.resource.gpu.amount."
                        : "The GPU's address is '" + address + "', not a CUDA ordinal. Use bin/find-gpus as the"
                                + " discovery script.");
    }

    private static Backend optional(int ordinal, boolean local) {
        return new OptionalGpu(
                GpuBackend::canBeFaster, () -> GpuBackend.open(ordinal).whereFaster(), !local);
    }

    private static Backend required(int ordinal, boolean local) {
        return RequiredGpu.open(() -> GpuBackend.open(ordinal), !local);
    }
}
