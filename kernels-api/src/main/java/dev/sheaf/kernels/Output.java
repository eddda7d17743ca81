package dev.sheaf.kernels;

/**
 * What an operation gives for each matrix under one name. Arrays are stored as columns and scalars as 1x1 matrices.
 *
 * @param name the field's name in SQL results
 */
public record Output(String name, Form form, ElementType type, Shape shape) {
    /** How users see an output. */
    public enum Form {
        MATRIX,
        ARRAY,
        SCALAR
    }

    /** A matrix output. */
    public static Output matrix(String name, ElementType type, int rows, int cols) {
        return new Output(name, Form.MATRIX, type, new Shape(rows, cols));
    }

    /** An array output. */
    public static Output array(String name, ElementType type, int length) {
        return new Output(name, Form.ARRAY, type, new Shape(length, 1));
    }

    /** A scalar output. */
    public static Output scalar(String name, ElementType type) {
        return new Output(name, Form.SCALAR, type, new Shape(1, 1));
    }
}
