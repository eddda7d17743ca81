package dev.sheaf.kernels.ops;

import dev.sheaf.kernels.Shape;

/** The shape checks that operations share. Each message names the arguments and their shapes. */
final class Shapes {
    private Shapes() {}

    /** The order of a square matrix. */
    static int order(Shape a) {
        if (a.rows() != a.cols()) {
            throw new IllegalArgumentException("a is " + a + ", but it must be square");
        }
        return a.rows();
    }

    /** The length of a column. */
    static int length(String name, Shape column) {
        if (column.cols() != 1 && column.rows() != 0) {
            throw new IllegalArgumentException(name + " is " + column + ", but it must be one column");
        }
        return column.rows();
    }

    static void require(boolean fit, String first, Shape firstShape, String second, Shape secondShape, String need) {
        if (!fit) {
            throw new IllegalArgumentException(
                    first + " is " + firstShape + " and " + second + " is " + secondShape + ", but " + need);
        }
    }
}
