package dev.sheaf.spark.internal.exec;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Shape;
import java.util.ArrayList;
import java.util.List;

/** Where a call's arguments are gathered for its kernels. Every shape and window reuses it, so it stays in the cache. */
final class ArgumentBuffers {
    /** One column of entries for each argument. */
    private final List<Batch> columns = new ArrayList<>();

    /** Room for {@code count} matrices of each argument, until the next call. */
    List<Batch> lend(Problem problem, int count) {
        List<Batch> batches = new ArrayList<>();
        for (Shape shape : problem.shapes()) {
            Batch column = column(batches.size(), problem.type(), Math.toIntExact(count * shape.size()));
            batches.add(
                    switch (problem.type()) {
                        case F32 -> Batch.of(column.floats(), count, shape.rows(), shape.cols());
                        case C64 -> Batch.ofComplex(column.floats(), count, shape.rows(), shape.cols());
                        case C128 -> Batch.ofComplex(column.doubles(), count, shape.rows(), shape.cols());
                        default -> Batch.of(column.doubles(), count, shape.rows(), shape.cols());
                    });
        }
        return batches;
    }

    private Batch column(int argument, ElementType type, int entries) {
        if (argument == columns.size()) {
            columns.add(Batch.allocate(type, new Shape(entries, 1), 1));
        } else if (columns.get(argument).shape().rows() < entries) {
            columns.set(argument, Batch.allocate(type, new Shape(entries, 1), 1));
        }
        return columns.get(argument);
    }
}
