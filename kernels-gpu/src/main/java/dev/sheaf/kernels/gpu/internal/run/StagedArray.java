package dev.sheaf.kernels.gpu.internal.run;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.gpu.internal.cuda.Slot;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A run of a Java array, and its place in a piece's device memory.
 *
 * @param first the run's first element
 * @param offset its distance in bytes from the start of that memory
 */
record StagedArray(Object array, int first, int elementBytes, long offset, long bytes) implements DeviceArray {
    /** The scattered matrices of a selection are lined up first. */
    static StagedArray of(Batch batch, int firstMatrix, int matrices, long offset) {
        if (batch.isPinned() || !batch.isContiguous(firstMatrix, matrices)) {
            Batch linedUp = Batch.allocate(batch.type(), batch.shape(), matrices);
            batch.copyTo(firstMatrix, linedUp, 0, matrices);
            return of(linedUp, 0, matrices, offset);
        }
        int elementBytes = batch.type().bytes() / batch.type().parts();
        long bytes = (long) matrices * batch.stride() * elementBytes;
        return new StagedArray(batch.array(), batch.start(firstMatrix), elementBytes, offset, bytes);
    }

    static StagedArray of(int[] numbers, long offset) {
        return new StagedArray(numbers, 0, Integer.BYTES, offset, (long) numbers.length * Integer.BYTES);
    }

    @Override
    public long address(long staged) {
        return staged + offset;
    }

    /** Where the next span may start. */
    long end() {
        return Slot.aligned(offset + bytes);
    }

    /** Copies what lies in the window to the staging buffer, which mirrors device memory from {@code window} on. */
    void pack(ByteBuffer staging, long window, CopyCrew crew) {
        copy(staging, window, crew, true);
    }

    /** The reverse of {@link #pack}. */
    void unpack(ByteBuffer staging, long window, CopyCrew crew) {
        copy(staging, window, crew, false);
    }

    private void copy(ByteBuffer staging, long window, CopyCrew crew, boolean packing) {
        long from = Math.max(offset, window);
        long to = Math.min(offset + bytes, window + staging.capacity());
        if (from >= to) {
            return;
        }
        int start = first + (int) ((from - offset) / elementBytes);
        crew.copy(
                staging.slice((int) (from - window), (int) (to - from)),
                (part, skipped) ->
                        copyPart(part.order(ByteOrder.nativeOrder()), start + skipped / elementBytes, packing));
    }

    private void copyPart(ByteBuffer part, int start, boolean packing) {
        int length = part.capacity() / elementBytes;
        if (array instanceof double[] doubles && packing) {
            part.asDoubleBuffer().put(doubles, start, length);
        } else if (array instanceof double[] doubles) {
            part.asDoubleBuffer().get(doubles, start, length);
        } else if (array instanceof float[] floats && packing) {
            part.asFloatBuffer().put(floats, start, length);
        } else if (array instanceof float[] floats) {
            part.asFloatBuffer().get(floats, start, length);
        } else if (array instanceof int[] ints && packing) {
            part.asIntBuffer().put(ints, start, length);
        } else if (array instanceof int[] ints) {
            part.asIntBuffer().get(ints, start, length);
        } else {
            // Statuses only come back.
            part.get((byte[]) array, start, length);
        }
    }
}
