package dev.sheaf.spark.internal.value;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Shape;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.unsafe.Platform;

/** Moves the real or imaginary parts of a run of entries into, out of and between batches. */
public final class Entries {
    public static final int REAL = 0;
    public static final int IMAG = 1;

    private Entries() {}

    /** Sets one part of an entry, counted from the start of a floating batch. */
    public static void set(Batch batch, int entry, int part, double value) {
        int index = entry * batch.type().parts() + part;
        if (batch.type().isSingle()) {
            batch.floats()[index] = (float) value;
        } else {
            batch.doubles()[index] = value;
        }
    }

    /** One part of an entry, counted from the start of a floating batch. */
    public static double get(Batch batch, int entry, int part) {
        int index = entry * batch.type().parts() + part;
        return batch.type().isSingle() ? batch.floats()[index] : batch.doubles()[index];
    }

    /** Copies {@code n} entries between batches of one type. */
    public static void copy(Batch source, int from, Batch target, int to, int n) {
        int parts = source.type().parts();
        System.arraycopy(source.array(), from * parts, target.array(), to * parts, n * parts);
    }

    public static void copyPart(Batch source, int from, int sourcePart, Batch target, int to, int targetPart, int n) {
        for (int i = 0; i < n; i++) {
            set(target, to + i, targetPart, get(source, from + i, sourcePart));
        }
    }

    /** One part of {@code n} entries, as a Spark array. */
    public static ArrayData toArray(Batch batch, int from, int part, int n) {
        if (batch.type().isComplex()) {
            Batch parts = Batch.allocate(batch.type().real(), new Shape(n, 1), 1);
            copyPart(batch, from, part, parts, 0, REAL, n);
            return toArray(parts, 0, REAL, n);
        }
        int bytes = batch.type().bytes();
        return UnsafeArrayData.fromPrimitiveArray(batch.array(), (int) address(batch, from), n, bytes);
    }

    /** The offset of an entry for {@link Platform}'s bulk copies. */
    static long address(Batch batch, int entry) {
        long base =
                switch (batch.type()) {
                    case F32, C64 -> Platform.FLOAT_ARRAY_OFFSET;
                    case F64, C128 -> Platform.DOUBLE_ARRAY_OFFSET;
                    case I32 -> Platform.INT_ARRAY_OFFSET;
                };
        return base + (long) entry * batch.type().bytes();
    }
}
