package dev.sheaf.kernels.gpu.internal.run;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.gpu.internal.cuda.Slot;
import dev.sheaf.kernels.gpu.internal.plan.Parameters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive matrices of a batch, on their way through one slot. Their device memory holds the arguments, then the
 * outputs and statuses, so one copy goes each way. Only what exceeds the pinned buffer needs several. A batch that
 * is pinned itself has memory and a copy of its own, and one that is resident is not copied.
 */
final class Piece {
    /** As in {@code call.cuh}. */
    private static final int KEEPS_OUTPUTS = 64;

    private static final Status[] STATUSES = Status.values();

    /** From this size on, one matrix that serves a whole piece is sent once, which costs a launch. */
    private static final int LEAST_SHARED_BYTES = 128;

    private final Residents residents;
    private final CopyCrew crew;
    private final Slot slot;
    private final Result result;
    private final int first;
    private final byte[] codes;
    private final List<DeviceArray> inputs = new ArrayList<>();

    /** The inputs, and before each that is gathered the arrays that it is made from. */
    private final List<DeviceArray> sent = new ArrayList<>();

    private final List<DeviceArray> outputs = new ArrayList<>();
    private final @Nullable Repeats repeats;
    private final StagedArray statuses;
    private final long outputStart;
    private final long address;

    /** The end of the staged arrays so far. */
    private long staged;

    /** @param sharesFactors whether the kernel can take a first argument that repeats just once */
    Piece(
            Residents residents,
            CopyCrew crew,
            Slot slot,
            List<Batch> arguments,
            Result result,
            int first,
            int count,
            boolean sharesFactors) {
        this.residents = residents;
        this.crew = crew;
        this.slot = slot;
        this.result = result;
        this.first = first;
        this.codes = new byte[count];
        Batch leading = arguments.get(0);
        repeats = sharesFactors ? Repeats.among(leading, first, count).orElse(null) : null;
        inputs.add(repeats == null ? input(leading, first, count) : input(repeats.matrices(), 0, repeats.distinct()));
        arguments.subList(1, arguments.size()).forEach(argument -> inputs.add(input(argument, first, count)));
        if (repeats != null) {
            inputs.add(sending(stage(repeats.sources(staged))));
        }
        outputStart = staged;
        int outputCount = result.problem().outputs().size();
        for (int i = 0; i < outputCount; i++) {
            outputs.add(place(result.get(i), first, count));
        }
        statuses = stage(new StagedArray(codes, 0, 1, staged, count));
        address = slot.allocate(staged);
    }

    Slot slot() {
        return slot;
    }

    int count() {
        return codes.length;
    }

    /** Null if each matrix has a first argument of its own on the device. */
    @Nullable
    Repeats repeats() {
        return repeats;
    }

    KernelParameter call(Parameters parameters) {
        int arity = result.problem().shapes().size();
        long sources = repeats == null ? 0 : inputs.get(arity).address(address);
        return new KernelParameter(
                addresses(inputs.subList(0, arity)),
                addresses(outputs),
                address + statuses.offset(),
                sources,
                parameters);
    }

    /** Queues the copy of the arguments. */
    void send() {
        for (DeviceArray input : sent) {
            if (input instanceof DeviceArray.Direct direct) {
                slot.upload(direct.host(), direct.device(), direct.bytes());
            }
        }
        for (long window = 0; window < outputStart; window += Slot.STAGING_BYTES) {
            if (window > 0) {
                slot.await();
            }
            for (DeviceArray input : sent) {
                if (input instanceof StagedArray array) {
                    array.pack(slot.staging(), window, crew);
                }
            }
            slot.upload(address + window, Math.min(outputStart - window, Slot.STAGING_BYTES));
        }
        for (DeviceArray input : sent) {
            if (input instanceof DeviceArray.Gathered selection) {
                residents.gather(slot, selection, address, statuses.address(address));
            }
        }
    }

    /** Queues the copy of the outputs. The stream runs in order, so they can take the arguments' pinned buffer. */
    void request() {
        download(outputStart);
    }

    /** Waits for the requested outputs, and writes them to the result. */
    void receive() {
        for (long window = outputStart; window < statuses.end(); window += Slot.STAGING_BYTES) {
            if (window > outputStart) {
                download(window);
            }
            slot.await();
            for (DeviceArray output : outputs) {
                if (output instanceof StagedArray array) {
                    array.unpack(slot.staging(), window, crew);
                }
            }
            statuses.unpack(slot.staging(), window, crew);
        }
        for (DeviceArray output : outputs) {
            if (output instanceof DeviceArray.Direct direct) {
                slot.download(direct.device(), direct.host(), direct.bytes());
            }
        }
        slot.awaitCopies();
        if (recordStatuses() && !result.isOnHeap()) {
            blankResidents();
        }
    }

    /** Tells whether any matrix has failed. */
    private boolean recordStatuses() {
        boolean failed = false;
        for (int i = 0; i < codes.length; i++) {
            Status status = STATUSES[codes[i] & ~KEEPS_OUTPUTS];
            if (status == Status.OK || (codes[i] & KEEPS_OUTPUTS) != 0) {
                result.setStatus(first + i, status);
            } else {
                result.fail(first + i, status);
                failed = true;
            }
        }
        return failed;
    }

    private void blankResidents() {
        for (int i = 0; i < outputs.size(); i++) {
            if (outputs.get(i) instanceof DeviceArray.Resident resident) {
                residents.blank(slot, result.get(i), resident.device(), count(), statuses.address(address));
            }
        }
        slot.await();
    }

    private void download(long window) {
        slot.download(address + window, Math.min(statuses.end() - window, Slot.STAGING_BYTES));
    }

    private DeviceArray input(Batch batch, int from, int count) {
        int bytes = Residents.matrixBytes(batch);
        if (batch.isResident() && !batch.isContiguous(from, count)) {
            int[] places = new int[count];
            Arrays.setAll(places, i -> batch.start(from + i) / batch.stride());
            return gather(DeviceArray.Resident.of(batch, 0), places, bytes);
        }
        boolean shared = count > 1 && bytes >= LEAST_SHARED_BYTES && Repeats.runLength(batch, from, count) == count;
        return shared ? gather(input(batch, from, 1), new int[count], bytes) : sending(place(batch, from, count));
    }

    private DeviceArray gather(DeviceArray source, int[] places, int matrixBytes) {
        StagedArray staging = sending(stage(StagedArray.of(places, staged)));
        long linedUp = slot.allocate((long) places.length * matrixBytes);
        return sending(new DeviceArray.Gathered(source, staging, places.length, matrixBytes, linedUp));
    }

    private <A extends DeviceArray> A sending(A array) {
        sent.add(array);
        return array;
    }

    private DeviceArray place(Batch batch, int from, int count) {
        if (batch.isResident()) {
            return DeviceArray.Resident.of(batch, batch.start(from));
        }
        return batch.isPinned() && batch.isContiguous(from, count)
                ? DeviceArray.Direct.of(slot, batch, from, count)
                : stage(StagedArray.of(batch, from, count, staged));
    }

    private StagedArray stage(StagedArray array) {
        staged = array.end();
        return array;
    }

    private long[] addresses(List<DeviceArray> arrays) {
        return arrays.stream().mapToLong(array -> array.address(address)).toArray();
    }
}
