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

    /** Cholesky factorisation (potrf), with the fields {@code factor}, {@code info} and {@code status}. Options: {@link FunctionOption#lower} and {@link FunctionOption#symmetrize}. */
    public static Column la_cholesky(Column a, FunctionOption... options) {
        return call("la_cholesky", options, a);
    }

    /** The solution of a x = b (gesv, posv), with the fields {@code x}, {@code rcond} and {@code status}. Options: {@link FunctionOption#assume} and {@link FunctionOption#estimateCondition}. */
    public static Column la_solve(Column a, Column b, FunctionOption... options) {
        return call("la_solve", options, a, b);
    }

    /** The inverse, with the fields {@code inverse}, {@code rcond} and {@code status}. Option: {@link FunctionOption#estimateCondition}. */
    public static Column la_inv(Column a, FunctionOption... options) {
        return call("la_inv", options, a);
    }

    /** The pseudo-inverse, with the fields {@code inverse}, {@code rank} and {@code status}. Option: {@link FunctionOption#rcond}. */
    public static Column la_pinv(Column a, FunctionOption... options) {
        return call("la_pinv", options, a);
    }

    /** The determinant, with the fields {@code det}, {@code sign}, {@code logabsdet} and {@code status}. */
    public static Column la_det(Column a) {
        return call("la_det", a);
    }

    /** A triangular solve (trsm), with the fields {@code x} and {@code status}. Options: {@link FunctionOption#side}, {@link FunctionOption#transpose} and {@link FunctionOption#unitDiagonal}. */
    public static Column la_triangular_solve(Column a, Column b, boolean lower, FunctionOption... options) {
        return call("la_triangular_solve", options, a, b, lit(lower));
    }

    /** A tridiagonal solve (gtsv), with the fields {@code x} and {@code status}. Option: {@link FunctionOption#perturbSingular}. */
    public static Column la_tridiagonal_solve(Column dl, Column d, Column du, Column b, FunctionOption... options) {
        return call("la_tridiagonal_solve", options, dl, d, du, b);
    }

    /** The symmetric or Hermitian eigenproblem (syevd, heevd), with the fields {@code w}, {@code v} and {@code status}. Options: {@link FunctionOption#lower}, {@link FunctionOption#vectors} and {@link FunctionOption#top}. */
    public static Column la_eigh(Column a, FunctionOption... options) {
        return call("la_eigh", options, a);
    }

    /** The general eigenproblem (geev), with the fields {@code w}, {@code vl}, {@code vr} and {@code status}. Options: {@link FunctionOption#leftVectors} and {@link FunctionOption#rightVectors}. */
    public static Column la_eig(Column a, FunctionOption... options) {
        return call("la_eig", options, a);
    }

    /** The Schur form (gees), with the fields {@code t}, {@code z} and {@code status}. Options: {@link FunctionOption#vectors} and {@link FunctionOption#sort}. */
    public static Column la_schur(Column a, FunctionOption... options) {
        return call("la_schur", options, a);
    }

    /** The Hessenberg form (gehrd, orghr), with the fields {@code h}, {@code q} and {@code status}. Option: {@link FunctionOption#mode}. */
    public static Column la_hessenberg(Column a, FunctionOption... options) {
        return call("la_hessenberg", options, a);
    }

    /** The tridiagonal form (sytrd, orgtr), with the fields {@code d}, {@code e}, {@code q} and {@code status}. Options: {@link FunctionOption#lower} and {@link FunctionOption#mode}. */
    public static Column la_tridiagonalize(Column a, FunctionOption... options) {
        return call("la_tridiagonalize", options, a);
    }

    /** The matrix product (gemm, gemv). Options: {@link FunctionOption#transposeA} and {@link FunctionOption#transposeB}. */
    public static Column la_matmul(Column a, Column b, FunctionOption... options) {
        return call("la_matmul", options, a, b);
    }

    /** {@code alpha a b + beta c} (gemm). Options: {@link FunctionOption#alpha}, {@link FunctionOption#beta}, {@link FunctionOption#transposeA} and {@link FunctionOption#transposeB}. */
    public static Column la_gemm(Column a, Column b, Column c, FunctionOption... options) {
        return call("la_gemm", options, a, b, c);
    }

    /** The Q of Householder reflectors (orgqr, ungqr). */
    public static Column la_householder_product(Column reflectors, Column tau) {
        return call("la_householder_product", reflectors, tau);
    }

    /** The product of c and the Q of Householder reflectors (ormqr, unmqr). Options: {@link FunctionOption#side} and {@link FunctionOption#transpose}. */
    public static Column la_ormqr(Column reflectors, Column tau, Column c, FunctionOption... options) {
        return call("la_ormqr", options, reflectors, tau, c);
    }

    /** Aggregate: a group's vectors as the rows of a matrix, in the order of the key. */
    public static Column la_matrix_agg(Column x, Column sortKey) {
        return call("la_matrix_agg", x, sortKey);
    }

    /** Aggregate: a group's matrices as a stack, in the order of the key. */
    public static Column la_stack_agg(Column a, Column sortKey) {
        return call("la_stack_agg", a, sortKey);
    }

    /** Aggregate: the sum of a group's matrices. */
    public static Column la_sum_agg(Column a) {
        return call("la_sum_agg", a);
    }

    /** Aggregate: the sum of each vector times its conjugate transpose. Option: {@link FunctionOption#weight}. */
    public static Column la_gram_agg(Column x, FunctionOption... options) {
        return call("la_gram_agg", options, x);
    }

    /**
     * Aggregate: the fields {@code n}, {@code mean}, {@code covariance} and {@code status} of a group's vectors. Option:
     * {@link FunctionOption#weight}.
     */
    public static Column la_cov_agg(Column x, FunctionOption... options) {
        return call("la_cov_agg", options, x);
    }

    /**
     * Aggregate: the least-squares fit of the number y on the vector x, with the statistics of R's {@code lm}. Options:
     * {@link FunctionOption#weight}, {@link FunctionOption#intercept} and {@link FunctionOption#ridge}.
     */
    public static Column la_ols_agg(Column y, Column x, FunctionOption... options) {
        return call("la_ols_agg", options, y, x);
    }

    /**
     * As {@link #la_ols_agg}, for one row's vector y and matrix a. Options: {@link FunctionOption#intercept} and {@link
     * FunctionOption#ridge}.
     */
    public static Column la_ols(Column y, Column a, FunctionOption... options) {
        return call("la_ols", options, y, a);
    }

    /** The value that a fit gives for the vector x. */
    public static Column la_predict(Column fit, Column x) {
        return call("la_predict", fit, x);
    }

    /** {@code a + b}, element by element. Either may be a number, a row or a column. */
    public static Column la_add(Column a, Column b) {
        return call("la_add", a, b);
    }

    /** {@code a - b}, element by element. Either may be a number, a row or a column. */
    public static Column la_subtract(Column a, Column b) {
        return call("la_subtract", a, b);
    }

    /** {@code a * b}, element by element. Either may be a number, a row or a column. */
    public static Column la_multiply(Column a, Column b) {
        return call("la_multiply", a, b);
    }

    /** {@code a / b}, element by element. Either may be a number, a row or a column. */
    public static Column la_divide(Column a, Column b) {
        return call("la_divide", a, b);
    }

    /** The sum of {@code conj(a) * b} over all entries. */
    public static Column la_dot(Column a, Column b) {
        return call("la_dot", a, b);
    }

    /** A matrix norm. Option: {@link FunctionOption#ord}. */
    public static Column la_norm(Column a, FunctionOption... options) {
        return call("la_norm", options, a);
    }

    /** The {@code value} and {@code position} of the largest entry in each row. Option: {@link FunctionOption#ties}. */
    public static Column la_argmax(Column a, FunctionOption... options) {
        return call("la_argmax", options, a);
    }

    /** One entry, counted from 0. */
    public static Column la_get(Column a, Column row, Column col) {
        return call("la_get", a, row, col);
    }

    /** One entry, counted from 0. */
    public static Column la_get(Column a, int row, int col) {
        return la_get(a, lit(row), lit(col));
    }

    /** One row, as an array. */
    public static Column la_row(Column a, Column row) {
        return call("la_row", a, row);
    }

    /** One row, as an array. */
    public static Column la_row(Column a, int row) {
        return la_row(a, lit(row));
    }

    /** One column, as an array. */
    public static Column la_column(Column a, Column col) {
        return call("la_column", a, col);
    }

    /** One column, as an array. */
    public static Column la_column(Column a, int col) {
        return la_column(a, lit(col));
    }

    /** The main diagonal, as an array. */
    public static Column la_diagonal(Column a) {
        return call("la_diagonal", a);
    }

    /** A block of rows and columns. The ends are left out. */
    public static Column la_slice(Column a, Column rowFrom, Column rowTo, Column colFrom, Column colTo) {
        return call("la_slice", a, rowFrom, rowTo, colFrom, colTo);
    }

    /** A block of rows and columns. The ends are left out. */
    public static Column la_slice(Column a, int rowFrom, int rowTo, int colFrom, int colTo) {
        return la_slice(a, lit(rowFrom), lit(rowTo), lit(colFrom), lit(colTo));
    }

    /** Two matrices joined. Option: {@link FunctionOption#axis}. */
    public static Column la_concat(Column a, Column b, FunctionOption... options) {
        return call("la_concat", options, a, b);
    }

    /** The square matrix with a row or column on its diagonal. */
    public static Column la_diag(Column v) {
        return call("la_diag", v);
    }

    /** The transpose. Option: {@link FunctionOption#conjugate}. */
    public static Column la_transpose(Column a, FunctionOption... options) {
        return call("la_transpose", options, a);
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

    /** The compact form of a matrix or stack, for storage. Every function reads it as it is. */
    public static Column la_pack(Column a) {
        return call("la_pack", a);
    }

    /** A packed matrix or stack in the usual form. */
    public static Column la_unpack(Column a) {
        return call("la_unpack", a);
    }

    /** A real matrix as an array of rows, or a stack as an array of those. */
    public static Column la_to_array(Column a) {
        return call("la_to_array", a);
    }

    /** A real matrix as an MLlib {@code Matrix}. */
    public static Column la_to_mllib(Column a) {
        return call("la_to_mllib", a);
    }

    /** A real row or column as an MLlib {@code Vector}. */
    public static Column la_to_mllib_vector(Column a) {
        return call("la_to_mllib_vector", a);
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
