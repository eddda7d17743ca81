package dev.sheaf.spark;

/**
 * A named option for one of the {@link Functions}: {@code la_svd(a, computeUv(false), top(3))}.
 *
 * @param name the option's name in SQL
 * @param value a boolean, number or text
 */
public record FunctionOption(String name, Object value) {
    /** For {@code la_lu} and {@code la_qr}: whether to pivot. */
    public static FunctionOption pivoting(boolean pivoting) {
        return new FunctionOption("pivoting", pivoting);
    }

    /** For {@code la_qr}: {@code reduced}, {@code complete}, {@code r} or {@code raw}. */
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

    /** For {@code la_svd}: the most triplets to keep. */
    public static FunctionOption top(int top) {
        return new FunctionOption("top", top);
    }

    /** For {@code la_svd}: {@code auto}, {@code divide_and_conquer} or {@code qr}. */
    public static FunctionOption algorithm(String algorithm) {
        return new FunctionOption("algorithm", algorithm);
    }

    /** For {@code la_lstsq}: singular values up to this times the largest count as zero. */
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

    /** For {@code la_eye} and {@code la_random}: {@code double} or {@code float}. */
    public static FunctionOption type(String type) {
        return new FunctionOption("type", type);
    }
}
