package dev.sheaf.spark;

import org.apache.spark.sql.Column;

/**
 * A named option for one of the {@link Functions}: {@code la_svd(a, computeUv(false), top(3))}.
 *
 * @param name the option's name in SQL
 * @param value a boolean, number or text, or for {@link #weight} a column
 */
public record FunctionOption(String name, Object value) {
    /** For {@code la_lu} and {@code la_qr}: whether to pivot. */
    public static FunctionOption pivoting(boolean pivoting) {
        return new FunctionOption("pivoting", pivoting);
    }

    /** For {@code la_qr}: {@code reduced}, {@code complete}, {@code r} or {@code raw}. For {@code la_hessenberg} and {@code la_tridiagonalize}: {@code explicit} or {@code raw}. */
    public static FunctionOption mode(String mode) {
        return new FunctionOption("mode", mode);
    }

    /** For {@code la_svd}: whether {@code u} and {@code vh} are square. */
    public static FunctionOption fullMatrices(boolean fullMatrices) {
        return new FunctionOption("full_matrices", fullMatrices);
    }

    /** For {@code la_svd}: whether to return {@code u} and {@code vh}. */
    public static FunctionOption computeUv(boolean computeUv) {
        return new FunctionOption("compute_uv", computeUv);
    }

    /** For {@code la_svd} and {@code la_eigh}: the most values to keep. */
    public static FunctionOption top(int top) {
        return new FunctionOption("top", top);
    }

    /** For {@code la_svd}: {@code auto}, {@code divide_and_conquer} or {@code qr}. */
    public static FunctionOption algorithm(String algorithm) {
        return new FunctionOption("algorithm", algorithm);
    }

    /** For {@code la_lstsq} and {@code la_pinv}: singular values up to this times the largest count as zero. */
    public static FunctionOption rcond(double rcond) {
        return new FunctionOption("rcond", rcond);
    }

    /** For {@code la_lstsq}: {@code gelsd}, {@code gelss}, {@code gelsy} or {@code gels}. */
    public static FunctionOption driver(String driver) {
        return new FunctionOption("driver", driver);
    }

    /** For {@code la_lstsq}: {@code paddle} or {@code always}. */
    public static FunctionOption residuals(String residuals) {
        return new FunctionOption("residuals", residuals);
    }

    /** Whether to read the lower triangle or the upper. */
    public static FunctionOption lower(boolean lower) {
        return new FunctionOption("lower", lower);
    }

    /** For {@code la_cholesky}: whether to factor the mean of a and its conjugate transpose. */
    public static FunctionOption symmetrize(boolean symmetrize) {
        return new FunctionOption("symmetrize", symmetrize);
    }

    /** For {@code la_solve}: {@code general} or {@code positive_definite}. */
    public static FunctionOption assume(String assume) {
        return new FunctionOption("assume", assume);
    }

    /** For {@code la_solve} and {@code la_inv}: whether to return {@code rcond}, and judge singularity by it. */
    public static FunctionOption estimateCondition(boolean estimateCondition) {
        return new FunctionOption("estimate_condition", estimateCondition);
    }

    /** The side from which a square matrix acts: {@code left} or {@code right}. */
    public static FunctionOption side(String side) {
        return new FunctionOption("side", side);
    }

    /** What is done to a square matrix first: {@code none}, {@code t} or {@code h}. */
    public static FunctionOption transpose(String transpose) {
        return new FunctionOption("transpose", transpose);
    }

    /** For products, what is done to a first: {@code none}, {@code t} or {@code h}. */
    public static FunctionOption transposeA(String transposeA) {
        return new FunctionOption("transpose_a", transposeA);
    }

    /** For products, what is done to b first: {@code none}, {@code t} or {@code h}. */
    public static FunctionOption transposeB(String transposeB) {
        return new FunctionOption("transpose_b", transposeB);
    }

    /** For {@code la_gemm}: the factor of the product. */
    public static FunctionOption alpha(double alpha) {
        return new FunctionOption("alpha", alpha);
    }

    /** For {@code la_gemm}: the factor of c. */
    public static FunctionOption beta(double beta) {
        return new FunctionOption("beta", beta);
    }

    /** For {@code la_triangular_solve}: whether to take the diagonal as ones. */
    public static FunctionOption unitDiagonal(boolean unitDiagonal) {
        return new FunctionOption("unit_diagonal", unitDiagonal);
    }

    /** For {@code la_tridiagonal_solve}: whether to nudge pivots that are too small to divide by. */
    public static FunctionOption perturbSingular(boolean perturbSingular) {
        return new FunctionOption("perturb_singular", perturbSingular);
    }

    /** For {@code la_eigh} and {@code la_schur}: whether to return the vectors. */
    public static FunctionOption vectors(boolean vectors) {
        return new FunctionOption("vectors", vectors);
    }

    /** For {@code la_eig}: whether to return {@code vl}. */
    public static FunctionOption leftVectors(boolean leftVectors) {
        return new FunctionOption("left_vectors", leftVectors);
    }

    /** For {@code la_eig}: whether to return {@code vr}. */
    public static FunctionOption rightVectors(boolean rightVectors) {
        return new FunctionOption("right_vectors", rightVectors);
    }

    /** For {@code la_schur}: {@code none}, {@code lhp}, {@code rhp}, {@code iuc} or {@code ouc}. */
    public static FunctionOption sort(String sort) {
        return new FunctionOption("sort", sort);
    }

    /** For {@code la_norm}: {@code fro}, {@code 1}, {@code 2}, {@code inf} or {@code nuc}. */
    public static FunctionOption ord(String ord) {
        return new FunctionOption("ord", ord);
    }

    /** For {@code la_argmax}: {@code first} or {@code last}. */
    public static FunctionOption ties(String ties) {
        return new FunctionOption("ties", ties);
    }

    /** For {@code la_concat}: 0 puts b below a, and 1 beside it. */
    public static FunctionOption axis(int axis) {
        return new FunctionOption("axis", axis);
    }

    /** For {@code la_transpose}: whether to conjugate too. */
    public static FunctionOption conjugate(boolean conjugate) {
        return new FunctionOption("conjugate", conjugate);
    }

    /** For {@code la_eye} and {@code la_random}: {@code double} or {@code float}. */
    public static FunctionOption type(String type) {
        return new FunctionOption("type", type);
    }

    /** For {@code la_gram_agg}, {@code la_cov_agg} and {@code la_ols_agg}: each row's weight. */
    public static FunctionOption weight(Column weight) {
        return new FunctionOption("weight", weight);
    }

    /** For {@code la_ols_agg} and {@code la_ols}: whether to fit a constant term. */
    public static FunctionOption intercept(boolean intercept) {
        return new FunctionOption("intercept", intercept);
    }

    /** For {@code la_ols_agg} and {@code la_ols}: the penalty on the squared coefficients, but for the intercept. */
    public static FunctionOption ridge(double ridge) {
        return new FunctionOption("ridge", ridge);
    }
}
