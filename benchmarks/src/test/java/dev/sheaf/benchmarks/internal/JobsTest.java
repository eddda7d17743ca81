package dev.sheaf.benchmarks.internal;

import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Shape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The job benchmarks, on so little data that their times mean nothing. */
@Tag("slow")
class JobsTest {
    private static final SparkSession SPARK = Sessions.local();
    private static final Turns ONCE = new Turns(1e-3, 0, 0, 1);
    private static final Heat HEAT = new Heat(Workload.GELSD, ElementType.F64, new Shape(40, 20));

    @TempDir
    Path scratch;

    @Test
    void everyWorkloadsCallGivesItsOutputs() {
        for (Workload workload : Workload.values()) {
            Heat heat = new Heat(workload, ElementType.F64, new Shape(3, 3));
            Dataset<Row> arguments =
                    SPARK.range(1).selectExpr("id AS key", "la_eye(3) a", "la_eye(3) b", "la_eye(3) c", "la_eye(3) d");
            assertThat(SqlCall.of(workload).on(arguments).columns())
                    .contains(
                            heat.problem().outputs().stream().map(Output::name).toArray(String[]::new));
            assertThat(Flops.of(workload, heat.shape())).isPositive();
        }
    }

    @Test
    void oneWrongOrMissingResultFailsTheCheck() {
        Pool pool = new Pool(List.of(HEAT));
        Dataset<Row> results = SqlCall.of(HEAT.workload()).on(pool.repeat(pool.table(SPARK), 500, 1));
        Dataset<Row> spoilt = results.withColumn("rank", expr("if(monotonically_increasing_id() = 499, 19, rank)"));

        assertThatThrownBy(() -> pool.check("peer", spoilt, 500))
                .hasMessageContainingAll("peer is wrong", "its rank is 19");
        assertThatThrownBy(() -> pool.check("peer", results, 501))
                .hasMessageContaining("peer gave 3 results for 4 rows");
    }

    @Test
    void eachTaskReadsItsShareOfTheCopies() throws IOException {
        ParquetInput.settings(2).forEach(SPARK.conf()::set);
        Dataset<Row> rows = new ParquetInput(SPARK.range(0, 7, 1, 1).toDF(), 7, scratch).read(6);
        assertThat(rows.javaRDD().glom().map(List::size).collect()).containsExactly(21, 21);
    }

    @Test
    void sheafAndBreezePassTheirChecks() throws IOException {
        JobReport.Race race = new JobRaces(SPARK, ONCE, 1 << 16, scratch).contestants(HEAT, true, null);
        assertThat(race.jobs()).containsOnlyKeys("sheaf", "breeze-udf", "scan", "kernel");
        assertThat(race.jobs().values()).allMatch(timing -> timing.matrices() == 18 && timing.nsPerMatrix() > 0);
    }

    @Test
    void numpyPassesItsChecks() throws IOException {
        String python = System.getenv("SHEAF_PYTHON");
        assumeTrue(python != null, "SHEAF_PYTHON names no Python with pyspark");
        try (NumpyArrow numpy = new NumpyArrow(python, SPARK, scratch)) {
            assertThat(new JobRaces(SPARK, ONCE, 1 << 16, scratch)
                            .contestants(HEAT, false, numpy)
                            .jobs())
                    .containsKey("numpy-arrow");
        }
    }

    @Test
    void aMissingPythonIsNamed() {
        assertThatThrownBy(() -> new NumpyArrow(scratch.resolve("absent").toString(), SPARK, scratch))
                .isInstanceOf(NumpyArrow.Unavailable.class)
                .hasMessageContaining("absent does not start");
    }

    @Test
    void theVariantsCompareLikeWithLike() throws Exception {
        JobRaces races = new JobRaces(SPARK, ONCE, 1 << 15, scratch);
        JobReport.Race shapes = races.mixedShapes(Workload.LU);
        assertThat(shapes.jobs().get("mixed").matrices())
                .isEqualTo(shapes.jobs().get("sorted").matrices());
        JobReport.Growth growth = races.tenfoldRows(HEAT);
        assertThat(growth.large().matrices()).isEqualTo(10 * growth.small().matrices());
        assertThat(growth.large().peakLiveHeapBytes())
                .isBetween(1L << 20, Runtime.getRuntime().maxMemory());
    }

    @Test
    void aClusterRunAccountsForEveryTask() throws InterruptedException {
        List<Executor> executors = Executor.survey(SPARK, 0);
        ClusterRun run = new ClusterRaces(SPARK, HEAT, ONCE, executors).on("cpu");

        assertThat(executors).singleElement().returns(2, Executor::slots);
        assertThat(run.tasks()).hasSize(10).allMatch(task -> task.backends().size() == 1);
        assertThat(run.executors().get("driver").matrices())
                .isEqualTo(run.cluster().matrices());
        long share = run.cluster().matrices() / 10;
        assertThat(run.strongScaling()).map(ClusterRun.Point::matrices).containsExactly(2 * share, 2 * share);
        assertThat(run.weakScaling()).map(ClusterRun.Point::matrices).containsExactly(share, 2 * share);
    }
}
