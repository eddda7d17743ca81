package dev.sheaf.spark;

import static dev.sheaf.spark.Queries.SPARK;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import breeze.linalg.DenseMatrix;
import breeze.linalg.DenseVector;
import breeze.math.Complex;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.cpu.CpuBackends;
import dev.sheaf.kernels.ops.Lstsq;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.junit.jupiter.api.Test;

class BreezeTest {
    /** By columns, the 3x4 matrix with 3 j + i at (i, j). */
    private static final double[] DATA = IntStream.range(0, 12).asDoubleStream().toArray();

    @Test
    void readsViewsAsTheyAppear() {
        assertThat(Breeze.toLocal(new DenseMatrix<>(2, 3, DATA, 4, 3, false)))
                .hasToString("[[4.0, 7.0, 10.0], [5.0, 8.0, 11.0]]");
        assertThat(Breeze.toLocal(new DenseMatrix<>(3, 2, DATA, 4, 3, true)))
                .hasToString("[[4.0, 5.0], [7.0, 8.0], [10.0, 11.0]]");
        assertThat(Breeze.toLocal(new DenseVector<>(DATA, 10, -3, 3))).hasToString("[[10.0], [7.0], [4.0]]");
        assertThat(Breeze.toLocal(new DenseVector<>(new int[] {1, 2}))).hasToString("[[1.0], [2.0]]");
    }

    @Test
    void keepsTheTypeOfEntriesThroughAColumn() {
        DenseMatrix<Complex> complex = new DenseMatrix<>(
                2,
                2,
                IntStream.range(0, 4).mapToObj(i -> new Complex(i, -1 - i)).toArray(Complex[]::new),
                0,
                2,
                true);
        DenseVector<Float> floats = new DenseVector<>(new float[] {0.1f, 2});
        Row row = SPARK.range(1)
                .select(
                        Breeze.toLocal(complex).toColumn(),
                        Breeze.toLocal(floats).toColumn())
                .first();
        assertThat(Breeze.toMatrix(LocalMatrix.of(row.getStruct(0)), Complex.class))
                .isEqualTo(complex);
        assertThat(LocalMatrix.of(row.getStruct(1)).type()).isEqualTo(ElementType.F32);
        assertThat(Breeze.toVector(LocalMatrix.of(row.getStruct(1)), float.class))
                .isEqualTo(floats);
    }

    @Test
    void passesThroughADatasetAndAUdf() {
        List<DenseMatrix<Double>> matrices =
                List.of(new DenseMatrix<>(2, 3, DATA, 0, 2, false), new DenseMatrix<>(2, 3, DATA, 6, 3, true));
        UDF1<Row, Row> reshape = value -> Breeze.toLocal(
                        Breeze.toMatrix(LocalMatrix.of(value), Double.class).toDenseVector())
                .toRow();
        Dataset<Row> rows =
                Sheaf.dataset(SPARK, Map.of("a", Breeze.toStack(matrices))).selectExpr("explode(la_unstack(a)) AS a");
        assertThat(Sheaf.collect(
                        rows, udf(reshape, rows.schema().apply("a").dataType()).apply(col("a")), LocalMatrix.class))
                .extracting(vector -> Breeze.toVector(vector, Double.class))
                .containsExactly(
                        matrices.get(0).toDenseVector(), matrices.get(1).toDenseVector());
    }

    @Test
    void callsTheKernelsWithoutSpark() throws Exception {
        List<URL> withoutSpark = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            if (!new File(entry).getName().startsWith("spark-")) {
                withoutSpark.add(new File(entry).toURI().toURL());
            }
        }
        try (URLClassLoader loader =
                new URLClassLoader(withoutSpark.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Supplier<?> solve = (Supplier<?>) loader.loadClass(TransposedSolve.class.getName())
                    .getConstructor()
                    .newInstance();
            assertThatThrownBy(() -> loader.loadClass(Row.class.getName())).isInstanceOf(ClassNotFoundException.class);
            assertThat((double[]) solve.get()).containsExactly(new double[] {1, 3}, within(1e-14));
        }
    }

    @Test
    void refusesWhatWouldLoseValues() {
        DenseMatrix<Double> square = new DenseMatrix<>(2, 2, DATA, 0, 2, false);
        LocalMatrix complex = Breeze.toLocal(new DenseVector<>(new Complex[] {new Complex(0, 1)}));
        assertThatThrownBy(() -> Breeze.toStack(List.of(square, new DenseMatrix<>(3, 4, DATA))))
                .hasMessage("matrix 1 is 3x4, but the first is 2x2");
        assertThatThrownBy(() -> Breeze.toMatrix(complex, Double.class))
                .hasMessageContaining("needs entries of Complex");
        assertThatThrownBy(() -> Breeze.toVector(Breeze.toLocal(square), Double.class))
                .hasMessageContaining("not 2x2");
        assertThatThrownBy(() -> LocalMatrix.of(RowFactory.create(1))).hasMessageContaining("must be a matrix struct");
    }

    /** Solves with the view [[2, 1], [0, 1]].t. */
    public static final class TransposedSolve implements Supplier<Object> {
        @Override
        public Object get() {
            LocalStack a = Breeze.toStack(List.of(new DenseMatrix<>(2, 2, new double[] {2, 0, 1, 1}, 0, 2, true)));
            LocalStack b = Breeze.toStack(List.of(new DenseMatrix<>(2, 1, new double[] {2, 4})));
            Result result = CpuBackends.router().run(new Lstsq(Lstsq.Driver.GELS), a.batch(), b.batch());
            return Breeze.toMatrices(result.get("solution"), Double.class)
                    .get(0)
                    .data();
        }
    }
}
