package dev.sheaf.spark;

import static dev.sheaf.spark.Queries.SPARK;
import static dev.sheaf.spark.Queries.column;
import static dev.sheaf.spark.Queries.plan;
import static dev.sheaf.spark.Queries.run;
import static dev.sheaf.spark.Queries.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.kernels.cpu.CpuBackends;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls that feed each other share one operator, however the query is written, and give what they give apart. */
class ChainsTest {
    private static final String TRACKS = """
            SELECT id, la_random(6, 1, id) x, la_add(la_multiply(0.1, la_random(6, 6, id)), la_eye(6)) p,
              la_random(3, 6, id) h, la_random(3, 1, -id) z
            FROM range(0, 700, 1, 1)""";

    private static final List<String> KALMAN = List.of(
            "la_matmul(p, la_transpose(h)) AS pht",
            "la_add(la_matmul(h, pht), la_eye(3)) AS s",
            "la_transpose(la_solve(s, la_transpose(pht)).x) AS k",
            "la_add(x, la_matmul(k, la_subtract(z, la_matmul(h, x)))) AS x1",
            "la_subtract(p, la_matmul(k, la_matmul(h, p))) AS p1");

    @Test
    void namedStepsAndFiltersBetweenThemAreOneOperator() {
        Dataset<Row> together = sql(TRACKS).localCheckpoint();
        Dataset<Row> apart = together;
        for (String step : KALMAN) {
            String filter = "la_get(" + step.substring(step.lastIndexOf(' ')) + ", 0, 0) > -2 AND id % 11 > 0";
            together = together.selectExpr("*", step).where(filter);
            apart = apart.selectExpr("*", step).localCheckpoint().where(filter);
        }

        assertThat(together.collectAsList()).hasSizeBetween(100, 650).isEqualTo(apart.collectAsList());
        assertThat(plan(together)).containsOnlyOnce("SheafBatch");
    }

    /** Written out as one expression, it would have 2^40 calls. */
    @Test
    void aColumnThatIsReadTwiceIsComputedOnce() {
        Dataset<Row> squares = sql("SELECT la_matrix(array(array(1, id), array(0, 1))) m FROM range(0, 5, 1, 1)");
        for (int i = 0; i < 40; i++) {
            squares = squares.selectExpr("la_matmul(m, m) m");
        }
        Dataset<Row> corners = squares.selectExpr("m.values[1] / pow(2, 40)");

        assertThat(corners.collectAsList()).map(row -> row.getDouble(0)).containsExactly(0d, 1d, 2d, 3d, 4d);
        assertThat(Sheaf.metrics(corners).matrices()).isEqualTo(5 * 40);
    }

    @Test
    void aColumnIsNotComputedForRowsThatAFilterDrops() {
        assertThat(column("""
                        SELECT y FROM (SELECT 12 div id y, la_det(la_matrix(array(id))) d FROM range(0, 4, 1, 1))
                        WHERE d.det > 0 AND d.sign = 1""")).containsExactly("12", "6", "4");
    }

    @Test
    void aStatusGuardsTheCallsAfterIt() {
        Dataset<Row> query = sql("""
                SELECT id FROM (SELECT id, la_multiply(id % 2, la_eye(1 + int(id % 2))) a FROM range(0, 100, 1, 1))
                WHERE la_inv(a).status = 'ok' AND la_solve(a, array(1, 2)).rcond > 0""");

        assertThat(query.collectAsList()).hasSize(50);
        assertThat(Sheaf.metrics(query).matrices()).isEqualTo(100 + 50);
        assertThat(plan(query)).containsOnlyOnce("SheafBatch");
    }

    @Test
    void aRandomConditionIsDrawnOnce() {
        Dataset<Row> query =
                sql("SELECT if(rand(1) < 0.5, la_det(array(id + 1)).det, -1), rand(1) < 0.5 FROM range(0, 999, 1, 1)");

        assertThat(query.collectAsList())
                .allMatch(row -> !row.isNullAt(0) && row.getDouble(0) > 0 == row.getBoolean(1));
    }

    /** The sizes come from an earlier call, so that no window can be cut to fit them beforehand. */
    @Test
    void aStepThatFillsItsMemoryLetsTheOthersCatchUp() {
        String query = """
                SELECT id, la_norm(la_matmul(big, la_transpose(la_row(big, 0)), transpose_b => 't')), small.det
                FROM (SELECT id, small, la_multiply(id, la_eye(if(small.det % 7 < 3, 500, 2))) big
                  FROM (SELECT id, la_det(array(id + 1)) small FROM range(0, 60, 1, 1)))
                WHERE la_get(big, 0, int(id div 50) * 999) >= 0""";

        assertThat(sql(query).takeAsList(50))
                .map(row -> List.of(row.getLong(0), row.getDouble(1), row.getDouble(2)))
                .isEqualTo(LongStream.range(0, 50)
                        .mapToObj(id -> List.of(id, (double) id * id, id + 1d))
                        .toList());
        assertThatThrownBy(() -> sql(query).takeAsList(51)).hasMessageContaining("has no column 999");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "la_qr(a)",
                "la_qr(a, 'raw', true)",
                "la_svd(a)",
                "la_lstsq(a, b)",
                "la_lstsq(a, b, driver => 'gels')"
            })
    void differentHeightsShareBatchesAndKeepTheirBits(String call) {
        Dataset<Row> table = sql("""
                        SELECT if(id % 50 = 0, la_multiply(a, array(array(1, 1, 0))), a) a, la_multiply(la_random(a.rows, 1, -id), if(id % 7 = 0, 1e-200, 1)) b
                        FROM (SELECT id, la_random(int(id * 37 % 400), 3, id) a FROM range(0, 400, 1, 1))""").localCheckpoint();
        Dataset<Row> batched = table.selectExpr(call);
        Dataset<Row> alone = table.selectExpr("transform_values(map(0, a), (k, a) -> " + call + ")[0]");

        // As text, in which NaN equals NaN.
        assertThat(batched.collectAsList()).hasToString(alone.collectAsList().toString());
        assertThat(Sheaf.metrics(batched).matrices()).isEqualTo(400);
        assertThat(Sheaf.metrics(batched).batches())
                .isLessThan(CpuBackends.lanes().isPresent() ? 150 : 401);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"la_solve(a, b)", "la_lstsq(la_transpose(a), b)", "la_ols(b, la_slice(a, 0, a.rows, 0, 2))"})
    void matricesFromAJoinKeepTheirBits(String call) {
        Dataset<Row> joined = sql("""
                        SELECT /*+ BROADCAST(designs) */ id, a, la_random(a.rows, 1, id) b FROM range(0, 900, 1, 1)
                        JOIN (SELECT id k, la_random(n, n, id) a FROM (SELECT id, if(id < 3, 70, 5) n FROM range(9))) designs
                        ON k = id * id % 9""").localCheckpoint();

        assertThat(joined.selectExpr("id", call).collectAsList())
                .isEqualTo(joined.selectExpr("id", "transform_values(map(0, a), (k, a) -> " + call + ")[0]")
                        .collectAsList());
    }

    /** Copied for each row, the constant would fill a window with five rows. */
    @Test
    void aConstantTakesNoRoomInTheWindow() {
        Dataset<Row> query = SPARK.range(0, 40, 1, 1)
                .selectExpr("la_solve(la_add(la_random(600, 600, 1), la_eye(600)), la_random(600, 1, id)).status");

        assertThat(run(query).batches()).isOne();
    }

    @Test
    void explainShowsAConstantAsItsShape() {
        assertThat(
                        plan(
                                sql(
                                        "SELECT la_matmul(la_random(2, 3, 1), la_random(3, 1, id)), la_eye(4), la_qr(la_eye(2)) FROM range(1)")))
                .contains("la_matmul(<a 2x3 matrix>, $0)", "<a 4x4 matrix> AS", "<a 2x2 matrix and a 2x2 matrix> AS");
    }
}
