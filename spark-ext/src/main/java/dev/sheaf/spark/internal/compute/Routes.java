package dev.sheaf.spark.internal.compute;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Router;
import dev.sheaf.kernels.cpu.CpuBackends;
import dev.sheaf.kernels.gpu.GpuBackend;
import dev.sheaf.spark.internal.value.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.resource.ResourceInformation;

/** The backends that a task may use. */
public final class Routes {
    static final String GPU = "gpu";

    /** Every backend's name, for the metrics. */
    public static final List<String> NAMES = List.of(GPU, "lanes", "lapack");

    /** The GPUs under {@code auto}, by address. */
    static final Map<String, Backend> OPTIONAL = new ConcurrentHashMap<>();

    private static final Router CPU = CpuBackends.router();
    private static final Map<String, Backend> REQUIRED = new ConcurrentHashMap<>();

    private Routes() {}

    /** The router for the running task. */
    public static Router forTask(Settings.Device device) {
        TaskContext task = TaskContext.get();
        // Outside a task, this is the driver working out a constant.
        return task == null ? CPU : MultiCoreBackend.over(onOneCore(task, device), task.cpus());
    }

    private static Router onOneCore(TaskContext task, Settings.Device device) {
        if (device == Settings.Device.CPU) {
            return CPU;
        }
        boolean local = SparkEnv.get().executorId().equals("driver");
        Map<String, ResourceInformation> resources = task.resourcesJMap();
        Optional<String> gpu = gpuOf(resources, local, device);
        if (gpu.isEmpty()) {
            return CPU;
        }
        Backend first = device == Settings.Device.AUTO
                ? OPTIONAL.computeIfAbsent(gpu.get(), address -> optional(address, resources.containsKey("gpu")))
                : REQUIRED.computeIfAbsent(gpu.get(), address -> required(address, local));
        return routerWith(first);
    }

    /** The GPU comes even before the plain loops. A call that is cheap never asks. */
    private static Router routerWith(Backend gpu) {
        Router over = CpuBackends.routerOver(
                Stream.concat(Stream.of(gpu), CpuBackends.tiers().stream()).toList());
        return new Router(Stream.concat(Stream.of(gpu), over.backends().stream())
                .distinct()
                .toList());
    }

    /** The address of the GPU that Spark assigned to a task, or in local mode of the machine's first. */
    static Optional<String> gpuOf(Map<String, ResourceInformation> resources, boolean local, Settings.Device device) {
        ResourceInformation gpus = resources.get("gpu");
        if (gpus != null && gpus.addresses().length > 0) {
            return Optional.of(gpus.addresses()[0]);
        }
        if (local) {
            return Optional.of("0");
        }
        if (device == Settings.Device.AUTO) {
            return Optional.empty();
        }
        throw RequiredGpu.unusable("Spark assigned no GPU to this task. Set spark.executor.resource.gpu.amount and"
                + " spark.task.resource.gpu.amount.");
    }

    private static Backend optional(String address, boolean assigned) {
        return new OptionalGpu(
                GpuBackend::canBeFaster, () -> GpuBackend.open(address).whereFaster(), assigned);
    }

    private static Backend required(String address, boolean local) {
        return RequiredGpu.open(() -> GpuBackend.open(address), !local);
    }
}
