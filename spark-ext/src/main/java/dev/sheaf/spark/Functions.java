package dev.sheaf.spark;

import static dev.sheaf.spark.internal.catalogue.ColumnCalls.call;
import static org.apache.spark.sql.functions.lit;

import org.apache.spark.sql.Column;

/**
 * Sheaf's SQL functions on {@link Column}s. The session needs {@link SheafExtensions} or {@link Sheaf#register}.
 *
 * <p>A matrix argument may be a matrix or stack struct, nested arrays of numbers, or an MLlib matrix or vector. When one
 * is a stack, every field of the result gains a level. Numerical trouble is never an error: check {@code status}.
 */
public final class Functions {
    private Functions() {}

    /** LU factorisation (getrf), with the fields of {@link LuResult}. Option: {@link FunctionOption#pivoting}. */
    public static Column la_lu(Column a, FunctionOption... options) {
        return call("la_lu", options, a);
    }

    /**
     * QR factorisation (geqrf, geqp3, orgqr), with the fields of {@link QrResult}. Options: {@link
     * FunctionOption#mode} and {@link FunctionOption#pivoting}.
     */
    public static Column la_qr(Column a, FunctionOption... options) {
        return call("la_qr", options, a);
    }

    /**
     * Thin singular value decomposition (gesdd, gesvd), with the fields of {@link SvdResult}. Options: {@link
     * FunctionOption#fullMatrices}, {@link FunctionOption#computeUv}, {@link FunctionOption#top} and {@link
     * FunctionOption#algorithm}.
     */
    public static Column la_svd(Column a, FunctionOption... options) {
        return call("la_svd", options, a);
    }

    /**
     * Least squares (gels, gelsy, gelsd, gelss), with the fields of {@link LstsqResult}. Options: {@link
     * FunctionOption#rcond}, {@link FunctionOption#driver} and {@link FunctionOption#residuals}.
     */
    public static Column la_lstsq(Column a, Column b, FunctionOption... options) {
        return call("la_lstsq", options, a, b);
    }

    /** Any accepted matrix argument, in the standard schema. */
    public static Column la_matrix(Column x) {
        return call("la_matrix", x);
    }

    /** A matrix from a flat array, row by row. */
    public static Column la_matrix(Column values, Column rows, Column cols) {
        return call("la_matrix", values, rows, cols);
    }

    /** A matrix from a flat array, row by row. */
    public static Column la_matrix(Column values, int rows, int cols) {
        return la_matrix(values, lit(rows), lit(cols));
    }

    /** A stack from an array of matrices of one shape. */
    public static Column la_stack(Column matrices) {
        return call("la_stack", matrices);
    }

    /** A stack from a flat array, with {@code batch} an array of its leading dimensions. */
    public static Column la_stack(Column values, Column batch, Column rows, Column cols) {
        return call("la_stack", values, batch, rows, cols);
    }

    /** A stack's matrices as an array, for {@code explode}. */
    public static Column la_unstack(Column stack) {
        return call("la_unstack", stack);
    }

    /** A column from an array, or a stack of columns from an array of arrays. */
    public static Column la_vector(Column x) {
        return call("la_vector", x);
    }

    /** A complex matrix from its two parts. */
    public static Column la_complex(Column re, Column im) {
        return call("la_complex", re, im);
    }

    /** The real part. */
    public static Column la_real(Column a) {
        return call("la_real", a);
    }

    /** The imaginary part; zeros for a real matrix. */
    public static Column la_imag(Column a) {
        return call("la_imag", a);
    }

    /** The same matrix in {@code float} or {@code double}. */
    public static Column la_cast(Column a, String type) {
        return call("la_cast", a, lit(type));
    }

    /** A real matrix as an array of rows, or a stack as an array of those. */
    public static Column la_to_array(Column a) {
        return call("la_to_array", a);
    }

    /** The n x n identity. Option: {@link FunctionOption#type}. */
    public static Column la_eye(Column n, FunctionOption... options) {
        return call("la_eye", options, n);
    }

    /** The n x n identity. Option: {@link FunctionOption#type}. */
    public static Column la_eye(int n, FunctionOption... options) {
        return la_eye(lit(n), options);
    }

    /** Standard normal entries that depend on the bigint {@code seed} alone. Option: {@link FunctionOption#type}. */
    public static Column la_random(Column rows, Column cols, Column seed, FunctionOption... options) {
        return call("la_random", options, rows, cols, seed);
    }

    /** Standard normal entries that depend on the bigint {@code seed} alone. Option: {@link FunctionOption#type}. */
    public static Column la_random(int rows, int cols, Column seed, FunctionOption... options) {
        return la_random(lit(rows), lit(cols), seed, options);
    }
}
