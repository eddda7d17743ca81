package dev.sheaf.spark.internal.value;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import java.io.Serializable;
import java.util.Locale;
import java.util.function.Supplier;

/** The most bytes that one row's argument or result may hold. Sizes are doubles, so that products cannot wrap. */
public record SizeLimit(long bytes) implements Serializable {
    public static final String SETTING = "spark.sheaf.maxValueBytes";

    /** The least that an array or string costs in a Spark row, and so the price of a matrix with no entries. */
    public static final int SLOT_BYTES = 16;

    /** Refuses a value of this size. */
    public void check(double size, Supplier<String> value) {
        if (size > bytes) {
            throw InvalidValue.tooLarge(String.format(
                    Locale.ROOT,
                    "%s needs %,.0f bytes, over the limit of %,d; raise %s or split the value",
                    value.get(),
                    size,
                    bytes,
                    SETTING));
        }
    }

    /** A stack of zeros, if it is within the limit. */
    public Stack allocate(ElementType type, int[] dims, Shape shape) {
        return new Stack(dims, Batch.allocate(type, shape, admit(type, dims, shape)), 0);
    }

    /** The number of matrices in such a stack, if it is within the limit. */
    int admit(ElementType type, int[] dims, Shape shape) {
        double count = BatchDims.count(dims);
        double matrixBytes = shape.size() == 0 ? SLOT_BYTES : (double) shape.size() * type.bytes();
        check(count * matrixBytes, () -> Stack.describe(dims, shape));
        return (int) count;
    }
}
