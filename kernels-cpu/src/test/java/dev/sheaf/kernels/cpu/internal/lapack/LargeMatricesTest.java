package dev.sheaf.kernels.cpu.internal.lapack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.cpu.CpuBackends;
import dev.sheaf.kernels.cpu.internal.Batches;
import dev.sheaf.kernels.cpu.internal.lapack.lstsq.RowFold;
import dev.sheaf.kernels.ops.Inverse;
import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.Matmul;
import dev.sheaf.kernels.ops.Ormqr;
import dev.sheaf.kernels.ops.Qr;
import dev.sheaf.kernels.ops.Side;
import dev.sheaf.kernels.ops.Solve;
import dev.sheaf.kernels.ops.Transpose;
import dev.sheaf.kernels.ops.Transposition;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Sizes that take several tiles, wide panels or a fold of folds, at which the whole suite would be slow. */
class LargeMatricesTest {
    private static final Backend LAPACK = CpuBackends.lapack();
    private static final Matmul PRODUCT = new Matmul(Transpose.NONE, Transpose.NONE);

    @ParameterizedTest
    @EnumSource(names = {"F32", "F64", "C64", "C128"})
    void widePanelsGiveQAndR(ElementType type) {
        Batch a = random(type, 401, 390);
        Result factors = LAPACK.run(new Qr(Qr.Mode.COMPLETE, false), a);
        Result raw = LAPACK.run(new Qr(Qr.Mode.RAW, false), a);
        Batch q = factors.get("q");
        Batch r = factors.get("r");
        assertClose(product(q, r), a);
        assertClose(LAPACK.run(new Matmul(Transpose.H, Transpose.NONE), q, a).get(0), r);
        assertClose(
                LAPACK.run(new Ormqr(Side.LEFT, Transpose.H), raw.get(0), raw.get(1), a)
                        .get(0),
                r);
        assertClose(
                LAPACK.run(new Ormqr(Side.LEFT, Transpose.NONE), raw.get(0), raw.get(1), r)
                        .get(0),
                a);
    }

    /** Rows and columns differ in scale, by powers of two that come out again exactly. */
    @ParameterizedTest
    @EnumSource(names = {"F32", "F64", "C64", "C128"})
    void balancingIsUndoneInSolutionsAndInverses(ElementType type) {
        Shape shape = new Shape(150, 150);
        Batch plain = Batches.tabulate(
                type, shape, 1, (matrix, row, col) -> Math.sin(row * 151 + col * col) + (row == col ? 40 : 0));
        Batch scaled = scale(plain, row -> row % 7, col -> -(col % 5));
        Batch inverse = scale(LAPACK.run(new Inverse(true), scaled).get(0), row -> -(row % 5), col -> col % 7);
        Batch x = random(type, 150, 3);
        assertClose(product(inverse, product(plain, x)), x);
        Batch b = scale(product(plain, x), row -> row % 7, col -> 0);
        Batch solution =
                LAPACK.run(new Solve(Solve.Assume.GENERAL, true), scaled, b).get(0);
        assertClose(scale(solution, row -> -(row % 5), col -> 0), x);
    }

    /** The last block of the first has fewer rows than columns, and the stack of the second is folded again. */
    @ParameterizedTest
    @CsvSource({"F32, 20483, 8", "C128, 9000, 32", "C64, 12000, 6"})
    void foldedRowsSolveTallAndWideSystems(ElementType type, int rows, int cols) {
        assertThat(RowFold.pays(type, rows, cols)).isTrue();
        Batch a = random(type, rows, cols);
        Batch x = random(type, cols, 2);
        Batch b = product(a, x);
        Batch wide = CpuBackends.loops().run(new Transposition(true), a).get(0);
        for (Lstsq.Driver driver : List.of(Lstsq.Driver.GELS, Lstsq.Driver.GELSD)) {
            assertClose(LAPACK.run(new Lstsq(driver), a, b).get(0), x);
            // B lies in the range of A, so it is the shortest solution.
            assertClose(LAPACK.run(new Lstsq(driver), wide, product(wide, b)).get(0), b);
        }
    }

    private static Batch product(Batch a, Batch b) {
        return LAPACK.run(PRODUCT, a, b).get(0);
    }

    private static Batch scale(Batch a, IntUnaryOperator rowShift, IntUnaryOperator colShift) {
        Batch scaled = Batch.allocate(a.type(), a.shape(), 1);
        for (int at = 0, cols = a.shape().cols(); at < a.stride(); at++) {
            int entry = at / a.type().parts();
            scaled.set(
                    at, Math.scalb(a.get(at), rowShift.applyAsInt(entry / cols) + colShift.applyAsInt(entry % cols)));
        }
        return scaled;
    }

    private static Batch random(ElementType type, int rows, int cols) {
        Random random = new Random(rows);
        return Batches.tabulate(type, new Shape(rows, cols), 1, (matrix, row, col) -> random.nextGaussian());
    }

    private static void assertClose(Batch actual, Batch expected) {
        double error = 0;
        double size = 0;
        for (int at = 0; at < expected.stride(); at++) {
            error += Math.pow(actual.get(at) - expected.get(at), 2);
            size += Math.pow(expected.get(at), 2);
        }
        assertThat(Math.sqrt(error / size) / expected.type().eps()).isLessThan(30);
    }
}
