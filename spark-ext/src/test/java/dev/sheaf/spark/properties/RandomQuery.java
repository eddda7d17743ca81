package dev.sheaf.spark.properties;

import dev.sheaf.kernels.conformance.Search;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * Writes queries over the {@link RandomTable}, with Sheaf's calls in every place that SQL has for an expression. Their
 * answers do not depend on the order of the rows.
 *
 * <p>In a template, {@code <n>} stands for a number, {@code <c>} for a condition, {@code <m>} for a matrix of doubles
 * and {@code <v>} for any value, all of table {@code l}; in capitals, of table {@code r}. {@code <1>} and {@code <2>}
 * are numbers that stay the same throughout a query. {@code @} is the table's alias.
 */
final class RandomQuery {
    static final List<String> FORMS = List.of(
            "SELECT id, <v>, <v>, <n>, note FROM t l",
            "SELECT id, <v> FROM t l WHERE <c>",
            "SELECT id, <1>, note FROM t l WHERE <1> > 1 AND key <> 2 AND <c>",
            "SELECT id, r.s, CASE WHEN r.status = 'ok' THEN la_qr(r.u).r END FROM (SELECT id, la_svd(<m>) r FROM t l) WHERE r.vh.rows > 1",
            "SELECT id, <n>, x FROM (SELECT *, <n> x, <v> unread FROM t l WHERE <c>) l WHERE <c> OR x > 2",
            "SELECT id, la_svd(broken).s, la_get(broken, 0, 0) FROM t l WHERE sound AND a_f64.rows * a_f64.cols > 0 AND <c>",
            "SELECT key, count(*), max(<n> + 0), min(<n> + 0) FILTER (WHERE <c>), count(DISTINCT <n>) FROM t l GROUP BY key",
            "SELECT la_svd(<m>).status s, <c> c, count(*), sum(hash(<v>)) FROM t l GROUP BY ALL",
            "SELECT key, la_svd(la_matrix_agg(array(atan(nanvl(<n>, 0)), id), id)) FROM t l GROUP BY key HAVING max(<n>) > 0",
            "SELECT la_lu(la_eye(a_f64.rows)).info i, key, sum(hash(<v>)) FROM t l GROUP BY ROLLUP(la_lu(la_eye(a_f64.rows)).info, key)",
            "SELECT id, rank() OVER (PARTITION BY <c> ORDER BY <n>, id), lag(<v>) OVER (PARTITION BY key ORDER BY id), max(<n> + 0) OVER (PARTITION BY key) FROM t l",
            "SELECT id, la_qr(la_matrix_agg(array(id, atan(<n>)), id) OVER (PARTITION BY key ORDER BY id ROWS 3 PRECEDING)).r FROM t l",
            "SELECT id, <v> FROM (SELECT *, row_number() OVER (PARTITION BY key ORDER BY <n>, id) place FROM t l) l WHERE place < 4",
            "SELECT l.id, <v>, <V> FROM t l JOIN t r ON l.id = r.id + 1 AND <c> AND <C>",
            "SELECT l.id, <V>, <n> FROM t l LEFT JOIN t r ON l.id = r.id * 2 AND <n> > <N> WHERE <C> OR r.id IS NULL",
            "SELECT l.id, r.id FROM t l FULL JOIN t r ON l.id = r.id AND la_lu(<m>).info = la_lu(<M>).info",
            "SELECT l.id, la_lstsq(l.a_f64, r.b_f64), <N> FROM t l JOIN t r ON l.a_f64.rows = r.b_f64.rows WHERE r.id % 300 = 0",
            "SELECT id, <v>, <1> FROM t l ORDER BY <1> DESC, id LIMIT 40",
            "SELECT id, <v> FROM (SELECT * FROM t l WHERE <c> ORDER BY <n>, id LIMIT 200 OFFSET 9) l WHERE <c>",
            "SELECT id, <n> FROM t l WHERE EXISTS (SELECT 1 FROM t r WHERE r.id = l.id + 3 AND <C>)",
            "SELECT id, (SELECT max(<N> + 0) FROM t r WHERE r.key = l.key), <n> > (SELECT min(<N>) FROM t r WHERE r.id < 9) FROM t l",
            "SELECT id, <v> FROM t l WHERE la_lu(<m>).lu.rows IN (SELECT la_pinv(<M>).rank FROM t r WHERE <C> AND r.id < 200)",
            "SELECT id, p, x, la_det(m).det, <n> FROM t l LATERAL VIEW OUTER posexplode(la_svd(<m>).s) AS p, x LATERAL VIEW explode(la_unstack(la_inv(square_f64_stack).inverse)) AS m",
            "WITH w AS (SELECT id, <1> x, <v> y FROM t l) SELECT * FROM w WHERE x > 1 UNION ALL SELECT -id, x, y FROM w WHERE id % 3 = 0",
            "SELECT DISTINCT la_svd(<m>).status, la_lu(<m>).info, <2> > <1> FROM t l WHERE <2> IS NOT NULL");

    private static final List<String> COLUMNS = List.of(
            "@.a_f64",
            "@.a_f64",
            "@.b_f64",
            "@.square_f64",
            "la_matrix(@.nested)",
            "la_matrix(@.mllib)",
            "la_cast(@.a_f32, 'double')",
            "la_random(3, 2, @.id)",
            "la_eye(2)",
            "la_unpack(@.packed)",
            "la_matrix(if(@.sound, @.broken, NULL))");
    private static final List<String> MATRICES = List.of(
            "la_qr(<m>).r",
            "la_svd(<m>).vh",
            "la_pinv(<m>).inverse",
            "la_transpose(<m>)",
            "la_multiply(<m>, <n>)",
            "la_lstsq(@.a_f64, @.b_f64).solution",
            "la_matmul(la_inv(@.square_f64).inverse, @.a_f64)",
            "la_real(la_lu(@.a_c128).lu)",
            "get(la_unstack(la_qr(@.a_f64_stack).q), 0)",
            "if(<c>, <m>, <m>)");
    private static final List<String> NUMBERS = List.of(
            "get(la_svd(<m>).s, 0)",
            "get(la_svd(<m>, compute_uv => false).s, 1)",
            "la_norm(<m>, '2')",
            "la_norm(<m>)",
            "double(la_lu(<m>).info)",
            "double(la_det(@.square_f32).logabsdet)",
            "get(la_lstsq(@.a_f64, @.b_f64).residuals, 0)",
            "CASE WHEN @.sound THEN get(la_svd(@.broken).s, 0) END",
            "CASE WHEN @.a_f64.rows = @.a_f64.cols THEN la_det(@.a_f64).det ELSE <n> END",
            "CASE WHEN <c> THEN <n> WHEN <c> THEN <n> END",
            "coalesce(<n>, <n>)",
            "(<n> - <n>)",
            "array_max(transform(@.matrices, m -> get(la_svd(m).s, 0)))",
            "array_min(transform(la_svd(<m>).s, s -> s * <n>))");
    private static final List<String> CONDITIONS = List.of(
            "@.id % 3 > 0",
            "<n> > 1",
            "<n> BETWEEN 0.5 AND 4",
            "la_qr(<m>).status = 'ok'",
            "la_cholesky(@.square_f64).status IN ('ok', 'non_finite')",
            "(<m> IS NULL OR @.key > 1)",
            "(<c> AND <c>)",
            "(<c> OR NOT <c>)",
            "exists(@.matrices, m -> la_lu(m).info = 0)");
    private static final List<String> VALUES = List.of(
            "<m>",
            "la_svd(<m>)",
            "la_pack(la_qr(@.packed).q)",
            "la_lu(@.packed_stack).lu",
            "la_qr(<m>, pivoting => true).permutation",
            "la_lu(<m>).lu.values",
            "la_lstsq(@.a_f64_stack, @.b_f64)",
            "la_lstsq(@.a_f64_stack, @.b_f64_stack).residuals",
            "la_eigh(@.square_c64_stack).w",
            "la_solve(@.square_f32, @.b_c64)",
            "la_ols(@.vector_f64, @.a_f64).coefficients",
            "named_struct('a', la_lu(@.nested).status, 'b', array(<n>, <n>))",
            "transform(@.matrices, m -> la_qr(la_add(m, <n>)).r)");

    /** What only a query that turns malformed rows into NULL can ask. */
    private static final List<String> MALFORMED = List.of(
            "la_matrix(@.broken)", "la_qr(@.broken).q", "la_inv(@.a_f64).inverse", "la_slice(@.a_f64, 0, 2, 1, 3)");

    private static final Pattern HOLE = Pattern.compile("<([ncmvNCMV12])>");
    private static final int DEPTH = 3;

    private final Random random;
    private final boolean nullOnInvalid;
    private final Map<String, String> repeated = new HashMap<>();

    RandomQuery(Random random, boolean nullOnInvalid) {
        this.random = random;
        this.nullOnInvalid = nullOnInvalid;
    }

    String write(String form) {
        List.of("1", "2").forEach(hole -> repeated.put(hole, fill("<n>", "l", DEPTH)));
        return fill(form, "l", DEPTH);
    }

    private String fill(String template, String table, int depth) {
        return HOLE.matcher(template.replace("@", table)).replaceAll(hole -> {
            String kind = hole.group(1);
            return repeated.containsKey(kind)
                    ? repeated.get(kind)
                    : fill(
                            choose(kind.toLowerCase(Locale.ROOT), depth),
                            Character.isUpperCase(kind.charAt(0)) ? "r" : table,
                            depth - 1);
        });
    }

    private String choose(String kind, int depth) {
        List<String> choices =
                switch (kind) {
                    case "m" ->
                        depth > 0 && random.nextBoolean()
                                ? MATRICES
                                : nullOnInvalid && random.nextInt(3) == 0 ? MALFORMED : COLUMNS;
                    case "n" -> depth > 0 ? NUMBERS : List.of("double(@.key)", "la_norm(<m>, 'nuc')");
                    case "c" -> depth > 0 ? CONDITIONS : List.of("@.sound", "la_lu(<m>).info = 0");
                    default -> VALUES;
                };
        return Search.pick(random, choices);
    }
}
