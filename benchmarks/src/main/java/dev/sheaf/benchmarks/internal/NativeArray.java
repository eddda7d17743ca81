package dev.sheaf.benchmarks.internal;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;

/** A reused, aligned native buffer. Matrices are transposed on the heap, and cross over in one bulk copy. */
final class NativeArray {
    private static final int ALIGNMENT = 64;

    final FloatPointer floats;
    final DoublePointer doubles;
    final IntPointer ints;

    private final ByteBuffer bytes;
    private final FloatBuffer floatView;
    private final DoubleBuffer doubleView;
    private final Object heap;

    NativeArray(ElementType type, int length) {
        bytes = ByteBuffer.allocateDirect(length * type.bytes() + 2 * ALIGNMENT)
                .alignedSlice(ALIGNMENT)
                .order(ByteOrder.nativeOrder());
        floatView = bytes.asFloatBuffer();
        doubleView = bytes.asDoubleBuffer();
        floats = new FloatPointer(floatView);
        doubles = new DoublePointer(doubleView);
        ints = new IntPointer(bytes.asIntBuffer());
        heap = Values.allocate(type, length);
    }

    /** Copies in one matrix of a batch, column-major. */
    void load(Batch source, int matrix) {
        Values.loadColumns(source, matrix, heap);
        if (heap instanceof double[] values) {
            doubleView.put(0, values);
        } else {
            floatView.put(0, (float[]) heap);
        }
    }

    /** Copies out the top left of a column-major matrix with this leading dimension. */
    void store(int stride, Batch target, int matrix) {
        Values.store(fetch(), 0, 1, stride, target, matrix);
    }

    /** The contents, on the heap. */
    Object fetch() {
        if (heap instanceof double[] values) {
            doubleView.get(0, values);
        } else {
            floatView.get(0, (float[]) heap);
        }
        return heap;
    }

    int getInt(int index) {
        return bytes.getInt(index * Integer.BYTES);
    }
}
