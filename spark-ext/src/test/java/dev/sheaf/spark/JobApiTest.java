package dev.sheaf.spark;

import static dev.sheaf.spark.FunctionOption.computeUv;
import static dev.sheaf.spark.FunctionOption.driver;
import static dev.sheaf.spark.FunctionOption.mode;
import static dev.sheaf.spark.FunctionOption.top;
import static dev.sheaf.spark.Functions.la_lstsq;
import static dev.sheaf.spark.Functions.la_lu;
import static dev.sheaf.spark.Functions.la_qr;
import static dev.sheaf.spark.Functions.la_svd;
import static dev.sheaf.spark.Queries.SPARK;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.CpuBackends;
import dev.sheaf.kernels.ops.Svd;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;

class JobApiTest {
    private record Spectrum(double[] s) {}

    private record Errors(double[] stdErrors, Double r2) {}

    private record Unboxed(double r2) {}

    @Test
    void aLargeStackIsSplitEvenlyAndComesBackInOrder() {
        int count = 70_001;
        double[] values = new Random(1).doubles(count * 4L).toArray();
        Batch batch = Batch.of(values, count, 2, 2);
        Dataset<Row> stacks = Sheaf.dataset(SPARK, Map.of("a", LocalStack.of(batch)), 3);

        List<Row> perPartition = stacks.groupBy(functions.spark_partition_id())
                .agg(functions.expr("sum(a.batch[0])"))
                .collectAsList();
        assertThat(perPartition).hasSize(3).allSatisfy(row -> assertThat(row.getLong(1))
                .isBetween(23_333L, 23_335L));
        assertThat(stacks.count()).isGreaterThan(3);
        assertThat(stacks.where("position > 0")
                        .selectExpr("position", "a.values[0]")
                        .collectAsList())
                .allSatisfy(row -> assertThat(row.getDouble(1)).isEqualTo(values[4 * (int) row.getLong(0)]));

        double[] spectra = Sheaf.collect(stacks, la_svd(col("a")), SvdResult.class).stream()
                .flatMapToDouble(svd -> DoubleStream.of(svd.s()))
                .toArray();
        assertThat(spectra)
                .isEqualTo(CpuBackends.router()
                        .run(new Svd(Svd.Vectors.THIN), batch)
                        .get("s")
                        .doubles());
    }

    @Test
    void oneMatrixGoesWithEveryRightHandSide() {
        LocalStack a = LocalStack.of(new double[][] {{1}, {0}});
        LocalStack b = LocalStack.of(new double[][][] {{{1}, {2}}, {{3}, {4}}, {{5}, {6}}});
        Dataset<Row> problems = Sheaf.dataset(SPARK, Map.of("a", a, "b", b));

        List<LstsqResult> fits = Sheaf.collect(problems, la_lstsq(col("a"), col("b")), LstsqResult.class);
        assertThat(fits).extracting(fit -> fit.solution().get(0, 0)).containsExactly(1.0, 3.0, 5.0);
        assertThat(fits).extracting(fit -> fit.residuals()[0]).containsExactly(4.0, 16.0, 36.0);
        assertThat(fits).extracting(LstsqResult::rank).containsOnly(1);

        LstsqResult gels = Sheaf.collect(problems, la_lstsq(col("a"), col("b"), driver("gels")), LstsqResult.class)
                .get(2);
        assertThat(gels.rank()).isNull();
        assertThat(gels.singularValues()).isEmpty();
    }

    @Test
    void aLargeSharedMatrixIsCopiedIntoFewRows() {
        Map<String, LocalStack> stacks =
                Map.of("a", LocalStack.of(new double[1][400][400]), "b", LocalStack.of(new double[800][400][1]));
        assertThat(Sheaf.dataset(SPARK, stacks, 1).count()).isEqualTo(3);
    }

    @Test
    void nullsWithinAResultAreAbsentOrNamed() {
        Dataset<Row> one = SPARK.range(1).toDF();
        Column constantFit = functions.expr("la_ols(la_vector(array(array(1, 1))), array(0, 1))");
        Errors errors = Sheaf.collect(one, constantFit, Errors.class).get(0);
        assertThat(errors.stdErrors()).isEmpty();
        assertThat(errors.r2()).isNull();
        assertThatThrownBy(() -> Sheaf.collect(one, constantFit, Unboxed.class))
                .hasMessageContaining("field r2 is NULL");
        assertThatThrownBy(() -> Sheaf.collect(one, functions.expr("array(1, NULL)"), int[].class))
                .isInstanceOf(SheafException.class)
                .hasMessageContaining("has a NULL element");
        assertThat(Sheaf.collect(one, functions.lit(2.5), double.class)).containsExactly(2.5);
    }

    @Test
    void floatAndComplexKeepTheirType() {
        Dataset<Row> stacks = Sheaf.dataset(
                SPARK,
                Map.of(
                        "f", LocalStack.of(new float[][] {{3}, {4}}),
                        "z", LocalStack.of(Batch.ofComplex(new double[] {1, -2}, 1, 1, 1))));

        QrResult qr = Sheaf.collect(stacks, la_qr(col("f"), mode("r")), QrResult.class)
                .get(0);
        assertThat(qr.r().type()).isEqualTo(ElementType.F32);
        assertThat(qr.r().toArray()).isDeepEqualTo(new double[][] {{-5}});
        assertThat(qr.q()).isNull();
        assertThat(Sheaf.collect(stacks, la_lu(col("z")), LuResult.class).get(0).lu())
                .hasToString("[[1.0-2.0i]]");
    }

    @Test
    void singleMatricesNullsAndOwnRecords() {
        Dataset<Row> rows = Queries.sql("SELECT * FROM VALUES (array(array(1, 0), array(0, 2))), (NULL) t(a)");

        List<Spectrum> spectra = Sheaf.collect(rows, la_svd(col("a"), top(1), computeUv(false)), Spectrum.class);
        assertThat(spectra.get(0).s()).containsExactly(2);
        assertThat(spectra.get(1)).isNull();
        assertThat(Sheaf.collect(rows, la_lu(col("a")), LuResult.class).get(0).status())
                .isEqualTo(Status.OK);
    }

    @Test
    void anEmptyStackGivesNoRows() {
        Dataset<Row> empty = Sheaf.dataset(SPARK, Map.of("a", LocalStack.of(new double[0][][])));
        assertThat(Sheaf.collect(empty, la_lu(col("a")), LuResult.class)).isEmpty();
    }

    @Test
    void mistakesAreNamed() {
        LocalStack two = LocalStack.of(new double[2][1][1]);
        assertThatThrownBy(() -> LocalStack.of(new double[][] {{1, 2}, {3}}))
                .hasMessageContaining("matrix 0 is not 2x2");
        assertThatThrownBy(() -> Sheaf.dataset(SPARK, Map.of("a", two, "b", LocalStack.of(new double[3][1][1]))))
                .hasMessageContaining("the same number of matrices");
        assertThatThrownBy(() -> la_lu(col("a"), top(1))).hasMessageContaining("la_lu has no option top");
        assertThatThrownBy(
                        () -> Sheaf.collect(Sheaf.dataset(SPARK, Map.of("a", two)), la_lu(col("a")), SvdResult.class))
                .hasMessageContaining("as SvdResult");
    }
}
