package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Work that depends on one argument alone, such as factoring it. It is done again only when the matrix differs in some
 * bit from the last, so that one matrix against many right-hand sides costs it once, and gives the same bits.
 */
final class Prepared {
    /** The work. What it leaves behind must last until its next call. */
    interface Preparation {
        Status prepare(Batch source, int matrix);
    }

    private final Preparation preparation;
    private final Batch last;
    private @Nullable Status status;

    Prepared(ElementType type, Shape shape, Preparation preparation) {
        this.preparation = preparation;
        this.last = Batch.allocate(type, shape, 1);
    }

    /** Makes sure that the work has been done for this matrix, and returns how it fared. */
    Status update(Batch source, int matrix) {
        if (status == null || !isLast(source, matrix)) {
            source.copyTo(matrix, last, 0, 1);
            status = preparation.prepare(last, 0);
        }
        return status;
    }

    private boolean isLast(Batch source, int matrix) {
        int length = last.stride();
        int from = matrix * length;
        return last.type().isSingle()
                ? Arrays.equals(source.floats(), from, from + length, last.floats(), 0, length)
                : Arrays.equals(source.doubles(), from, from + length, last.doubles(), 0, length);
    }
}
