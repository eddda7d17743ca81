package dev.sheaf.kernels.gpu.internal.run;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.gpu.internal.cuda.Slot;
import dev.sheaf.kernels.gpu.internal.plan.Parameters;
import java.util.ArrayList;
import java.util.List;

/**
 * Consecutive matrices of a batch, on their way through one slot. Their device memory holds the arguments, then the
 * outputs and statuses, so one copy goes each way. Only what exceeds the pinned buffer needs several.
 */
final class Piece {
    /** As in {@code call.cuh}. */
    private static final int KEEPS_OUTPUTS = 64;

    private static final Status[] STATUSES = Status.values();

    private final Slot slot;
    private final Result result;
    private final int first;
    private final byte[] codes;
    private final List<Span> inputs = new ArrayList<>();
    private final List<Span> outputs = new ArrayList<>();
    private final Span statuses;
    private final long outputStart;
    private final long address;

    Piece(Slot slot, List<Batch> arguments, Result result, int first, int count) {
        this.slot = slot;
        this.result = result;
        this.first = first;
        this.codes = new byte[count];
        long offset = 0;
        for (Batch argument : arguments) {
            offset = append(inputs, argument, offset);
        }
        outputStart = offset;
        int outputCount = result.problem().outputs().size();
        for (int i = 0; i < outputCount; i++) {
            offset = append(outputs, result.get(i), offset);
        }
        statuses = new Span(codes, 0, 1, offset, count);
        address = slot.allocate(statuses.end());
    }

    Slot slot() {
        return slot;
    }

    int count() {
        return codes.length;
    }

    Call call(Parameters parameters) {
        return new Call(addresses(inputs), addresses(outputs), address + statuses.offset(), parameters);
    }

    /** Queues the copy of the arguments. */
    void send() {
        for (long window = 0; window < outputStart; window += Slot.STAGING_BYTES) {
            if (window > 0) {
                slot.await();
            }
            for (Span input : inputs) {
                input.pack(slot.staging(), window);
            }
            slot.upload(address + window, Math.min(outputStart - window, Slot.STAGING_BYTES));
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
            for (Span output : outputs) {
                output.unpack(slot.staging(), window);
            }
            statuses.unpack(slot.staging(), window);
        }
        for (int i = 0; i < codes.length; i++) {
            Status status = STATUSES[codes[i] & ~KEEPS_OUTPUTS];
            if (status == Status.OK || (codes[i] & KEEPS_OUTPUTS) != 0) {
                result.setStatus(first + i, status);
            } else {
                result.fail(first + i, status);
            }
        }
    }

    private void download(long window) {
        slot.download(address + window, Math.min(statuses.end() - window, Slot.STAGING_BYTES));
    }

    private long append(List<Span> spans, Batch batch, long offset) {
        Span span = Span.of(batch, first, count(), offset);
        spans.add(span);
        return span.end();
    }

    private long[] addresses(List<Span> spans) {
        return spans.stream().mapToLong(span -> address + span.offset()).toArray();
    }
}
