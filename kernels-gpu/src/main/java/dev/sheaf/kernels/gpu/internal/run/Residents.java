package dev.sheaf.kernels.gpu.internal.run;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.PinnedMemory;
import dev.sheaf.kernels.gpu.internal.cuda.Device;
import dev.sheaf.kernels.gpu.internal.cuda.KernelSource;
import dev.sheaf.kernels.gpu.internal.cuda.Slot;
import dev.sheaf.kernels.gpu.internal.plan.Parameters;
import java.util.List;

/** Does for matrices that stay on the device what the host does for others on their way, by {@code resident.cuh}. */
public record Residents(Device device) {
    static final KernelSource GATHER = new KernelSource("resident.cuh", "Gather");
    static final KernelSource BLANK = new KernelSource("resident.cuh", "Blank");

    /** Copies all matrices of a resident batch to one on the host. */
    public void download(Batch resident, Batch target) {
        long address = DeviceArray.Resident.of(resident, 0).device();
        device.within(() -> {
            try (Slot slot = device.slots().takeExisting()) {
                if (target.array() instanceof PinnedMemory.Elements pinned) {
                    slot.download(address, pinned.address(), (long) resident.count() * matrixBytes(resident));
                    slot.awaitCopies();
                } else {
                    unstage(slot, address, StagedArray.of(target, 0, resident.count(), 0));
                }
                return target;
            }
        });
    }

    static int matrixBytes(Batch batch) {
        return (int) batch.shape().size() * batch.type().bytes();
    }

    /** Queues the lining up of a selection. Like any kernel it writes statuses, which the piece's own replaces. */
    void gather(Slot slot, DeviceArray.Gathered selection, long staged, long statuses) {
        KernelParameter call = new KernelParameter(
                new long[] {selection.source().address(staged)},
                new long[] {selection.device()},
                statuses,
                selection.places().address(staged),
                words(selection.matrixBytes(), false));
        launch(slot, GATHER, call, selection.count());
    }

    /** Queues what {@link Result#fail} does, for those of {@code count} matrices whose statuses call for it. */
    void blank(Slot slot, Batch output, long address, int count, long statuses) {
        Parameters parameters = words(matrixBytes(output), output.type().isSingle());
        launch(slot, BLANK, new KernelParameter(new long[0], new long[] {address}, statuses, 0, parameters), count);
    }

    private void launch(Slot slot, KernelSource kernel, KernelParameter call, int count) {
        device.program(kernel).launch(slot, count, call.encode(0, count, 0, 0));
    }

    private static Parameters words(int matrixBytes, boolean single) {
        return new Parameters(matrixBytes / Integer.BYTES, 1, 0, 0, List.of(single ? 1 : 0));
    }

    private static void unstage(Slot slot, long address, StagedArray target) {
        for (long window = 0; window < target.bytes(); window += Slot.STAGING_BYTES) {
            slot.download(address + window, Math.min(target.bytes() - window, Slot.STAGING_BYTES));
            slot.await();
            target.unpack(slot.staging(), window, CopyCrew.alone());
        }
    }
}
