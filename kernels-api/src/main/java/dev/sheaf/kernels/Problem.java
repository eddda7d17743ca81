package dev.sheaf.kernels;

import java.util.List;

/**
 * All that decides how a matrix is computed: the operation, the element type and the shape of each argument. The
 * number of matrices is left out on purpose, so that it can change neither the route nor the bits.
 */
public record Problem(Operation operation, ElementType type, List<Shape> shapes) {
    /** Checks that the type and shapes fit the operation. */
    public Problem {
        shapes = List.copyOf(shapes);
        if (type == ElementType.I32) {
            throw new IllegalArgumentException(operation + " takes floating matrices, not " + type);
        }
        if (shapes.size() != operation.arity()) {
            throw new IllegalArgumentException(
                    operation + " takes " + operation.arity() + " arguments, not " + shapes.size());
        }
        operation.outputs(type, shapes);
    }

    /** The problem that these arguments pose. They must agree in element type and count. */
    public static Problem of(Operation operation, List<Batch> arguments) {
        if (arguments.isEmpty()) {
            throw new IllegalArgumentException(operation + " takes " + operation.arity() + " arguments, not 0");
        }
        Batch first = arguments.get(0);
        for (Batch argument : arguments) {
            if (argument.type() != first.type() || argument.count() != first.count()) {
                throw new IllegalArgumentException("arguments differ in type or count: " + arguments);
            }
        }
        return new Problem(
                operation, first.type(), arguments.stream().map(Batch::shape).toList());
    }

    /** The shape of the first argument. */
    public Shape shape() {
        return shapes.get(0);
    }

    /** What each matrix yields. */
    public List<Output> outputs() {
        return operation.outputs(type, shapes);
    }

    /** Whether an argument has no entries. */
    public boolean isEmpty() {
        return shapes.stream().anyMatch(shape -> shape.size() == 0);
    }
}
