package dev.sheaf.spark.internal.compute;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.DeviceMemory;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.PinnedMemory;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.cpu.CpuBackends;
import dev.sheaf.kernels.gpu.GpuException;
import dev.sheaf.kernels.gpu.GpuLostException;
import dev.sheaf.kernels.gpu.internal.plan.Planner;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** A GPU for testing without one: LAPACK and the loops, behind memory that the host cannot read. */
final class SimulatedGpu implements Backend {
    static final GpuException LOST = new GpuLostException("The GPU failed with CUDA_ERROR_LAUNCH_FAILED");

    private static final Backend CPU = CpuBackends.routerOver(List.of(CpuBackends.lapack()));
    private static final int PINNED_BYTES = 8 << 20;

    /** The matrices that have crossed each way, but for columns and numbers. */
    final AtomicInteger uploaded = new AtomicInteger();

    final AtomicInteger downloaded = new AtomicInteger();
    final AtomicInteger loans = new AtomicInteger();

    private final int deviceBytes;
    private final AtomicInteger healthyCalls;
    private final GpuException failure;
    private final AtomicLong nextAddress = new AtomicLong();
    private final Map<Long, Batch> device = new ConcurrentHashMap<>();

    /** @param healthyCalls the kernels and downloads after which it fails; if negative, it cannot even prepare a kernel */
    SimulatedGpu(int deviceBytes, int healthyCalls, GpuException failure) {
        this.deviceBytes = deviceBytes;
        this.healthyCalls = new AtomicInteger(healthyCalls);
        this.failure = failure;
    }

    boolean hasFailed() {
        return healthyCalls.get() < 0;
    }

    @Override
    public String name() {
        return "gpu";
    }

    @Override
    public boolean supports(Problem problem) {
        return true;
    }

    @Override
    public boolean matchesCpu(Problem problem) {
        return Planner.matchesCpu(problem);
    }

    @Override
    public boolean takesPinned() {
        return true;
    }

    @Override
    public Optional<PinnedMemory> lend() {
        ByteBuffer bytes = ByteBuffer.allocateDirect(PINNED_BYTES);
        return Optional.of(
                new PinnedMemory(bytes, Pointer.nativeValue(Native.getDirectBufferPointer(bytes)), () -> {}));
    }

    @Override
    public Optional<DeviceMemory> lendOnDevice() {
        loans.incrementAndGet();
        return Optional.of(new DeviceMemory(
                nextAddress.getAndAdd(deviceBytes), deviceBytes, this::download, loans::decrementAndGet));
    }

    @Override
    public Kernel prepare(Problem problem) {
        if (hasFailed()) {
            throw failure;
        }
        return (arguments, result) -> {
            call();
            int count = arguments.get(0).count();
            Result answers = CPU.run(
                    problem.operation(), arguments.stream().map(this::read).toArray(Batch[]::new));
            for (int i = 0; i < problem.outputs().size(); i++) {
                if (result.get(i).isResident()) {
                    device.put(addressOf(result.get(i)), answers.get(i));
                } else {
                    write(answers.get(i), result.get(i));
                }
            }
            IntStream.range(0, count).forEach(matrix -> result.setStatus(matrix, answers.status(matrix)));
        };
    }

    private Batch read(Batch argument) {
        if (!argument.isResident()) {
            uploaded.addAndGet(matrices(argument));
            return argument.onHeap();
        }
        return stored(argument)
                .select(IntStream.range(0, argument.count())
                        .map(i -> argument.start(i) / argument.stride())
                        .toArray());
    }

    private void download(Batch resident, Batch target) {
        call();
        write(stored(resident), target);
    }

    private void write(Batch output, Batch target) {
        downloaded.addAndGet(matrices(output));
        output.copyTo(0, target, 0, output.count());
    }

    private void call() {
        if (healthyCalls.getAndDecrement() <= 0) {
            throw failure;
        }
    }

    private Batch stored(Batch resident) {
        return Objects.requireNonNull(device.get(addressOf(resident)));
    }

    private static long addressOf(Batch resident) {
        return ((DeviceMemory.Elements) resident.array()).address();
    }

    private static int matrices(Batch batch) {
        return batch.shape().min() > 1 ? batch.count() : 0;
    }
}
