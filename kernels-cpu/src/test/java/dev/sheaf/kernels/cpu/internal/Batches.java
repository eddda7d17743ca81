package dev.sheaf.kernels.cpu.internal;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import java.util.Random;

/** Batches from a formula, which is asked again for an imaginary part. */
public final class Batches {
    private Batches() {}

    /** The value at a place in a batch. */
    public interface Formula {
        double at(int matrix, int row, int col);
    }

    public static Batch tabulate(ElementType type, Shape shape, int count, Formula formula) {
        Batch batch = Batch.allocate(type, shape, count);
        for (int at = 0; at < count * batch.stride(); at++) {
            int entry = at % batch.stride() / type.parts();
            double value = formula.at(at / batch.stride(), entry / shape.cols(), entry % shape.cols());
            if (type.isSingle()) {
                batch.floats()[at] = (float) value;
            } else {
                batch.doubles()[at] = value;
            }
        }
        return batch;
    }

    /** Standard normal doubles. */
    public static Batch random(int count, int rows, int cols, Random random) {
        return tabulate(ElementType.F64, new Shape(rows, cols), count, (matrix, row, col) -> random.nextGaussian());
    }
}
