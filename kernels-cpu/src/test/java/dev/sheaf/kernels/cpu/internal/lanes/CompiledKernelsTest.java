package dev.sheaf.kernels.cpu.internal.lanes;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.ThreadMXBean;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.conformance.Needs;
import dev.sheaf.kernels.cpu.internal.Batches;
import dev.sheaf.kernels.ops.Cholesky;
import dev.sheaf.kernels.ops.CholeskySolve;
import dev.sheaf.kernels.ops.CholeskyUpdate;
import dev.sheaf.kernels.ops.Det;
import dev.sheaf.kernels.ops.Eig;
import dev.sheaf.kernels.ops.Eigh;
import dev.sheaf.kernels.ops.Expm;
import dev.sheaf.kernels.ops.Gemm;
import dev.sheaf.kernels.ops.GeneralizedEigh;
import dev.sheaf.kernels.ops.HouseholderProduct;
import dev.sheaf.kernels.ops.Inverse;
import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.Lu;
import dev.sheaf.kernels.ops.Matmul;
import dev.sheaf.kernels.ops.Ols;
import dev.sheaf.kernels.ops.OlsOfFactor;
import dev.sheaf.kernels.ops.Ormqr;
import dev.sheaf.kernels.ops.Pinv;
import dev.sheaf.kernels.ops.Polar;
import dev.sheaf.kernels.ops.Qr;
import dev.sheaf.kernels.ops.Side;
import dev.sheaf.kernels.ops.Solve;
import dev.sheaf.kernels.ops.Svd;
import dev.sheaf.kernels.ops.Transpose;
import dev.sheaf.kernels.ops.TriangularSolve;
import dev.sheaf.kernels.ops.TridiagonalSolve;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Once the JIT has compiled a kernel, it boxes no vector and gives the bits that it gave at first. */
@AtEachWidth
class CompiledKernelsTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final Shape SHAPE = new Shape(19, 5);
    private static final int COUNT = 35;

    /** Many times what the JIT needs to reach the steps that run once for each pack, even on a busy machine. */
    private static final int MAX_RUNS = 1_000_000;

    static Stream<Problem> problems() {
        List<Operation> operations = List.of(
                new Lu(true),
                new Qr(Qr.Mode.REDUCED, false),
                new Svd(Svd.Vectors.THIN),
                new Lstsq(Lstsq.Driver.GELS),
                // Under the default rcond, a float matrix that is cut gets a review, in batches that are allocated.
                new Lstsq(Lstsq.Driver.GELSD, 1e-6, false));
        return Stream.of(ElementType.F64, ElementType.F32, ElementType.C128, ElementType.C64)
                .flatMap(type -> operations.stream()
                        .map(operation -> new Problem(
                                operation,
                                type,
                                List.of(SHAPE, new Shape(19, 1)).subList(0, operation.arity()))));
    }

    static Stream<Problem> solversAndProducts() {
        Shape square = new Shape(17, 17);
        Shape column = new Shape(17, 1);
        Shape tau = new Shape(5, 1);
        Shape factor = new Shape(15, 15);
        Shape thin = new Shape(15, 1);
        Matmul matmul = new Matmul(Transpose.NONE, Transpose.NONE);
        TriangularSolve triangular = new TriangularSolve(true, Side.LEFT, Transpose.NONE, false);
        return Stream.of(ElementType.F64, ElementType.F32)
                .flatMap(type -> Stream.of(
                        new Problem(new Cholesky(true, true), type, List.of(square)),
                        new Problem(new Solve(Solve.Assume.GENERAL, true), type, List.of(square, column)),
                        new Problem(new Solve(Solve.Assume.POSITIVE_DEFINITE, true), type, List.of(square, column)),
                        new Problem(new Inverse(true), type, List.of(square)),
                        new Problem(new Det(), type, List.of(square)),
                        new Problem(new Polar(true), type, List.of(new Shape(3, 3))),
                        new Problem(new Expm(), type, List.of(new Shape(5, 5))),
                        new Problem(new Eig(true, true), type, List.of(new Shape(5, 5))),
                        new Problem(new CholeskyUpdate(false, true), type, List.of(square, column)),
                        new Problem(new CholeskySolve(true), type, List.of(square, column)),
                        new Problem(
                                new GeneralizedEigh(new Eigh(true, true, Eigh.ALL)),
                                type,
                                List.of(new Shape(5, 5), new Shape(5, 5))),
                        new Problem(triangular, type, List.of(square, column)),
                        new Problem(new TridiagonalSolve(true), type, List.of(column, column, column, column)),
                        new Problem(new Ormqr(Side.LEFT, Transpose.T), type, List.of(SHAPE, tau, SHAPE)),
                        new Problem(new HouseholderProduct(), type, List.of(SHAPE, tau)),
                        new Problem(new Qr(Qr.Mode.REDUCED, true), type, List.of(SHAPE)),
                        new Problem(new Pinv(Double.NaN), type, List.of(SHAPE)),
                        new Problem(new Eigh(true, true, Eigh.ALL), type, List.of(new Shape(10, 10))),
                        new Problem(new Qr(Qr.Mode.REDUCED, false), type, List.of(new Shape(6, 6))),
                        new Problem(new Lstsq(Lstsq.Driver.GELS), type, List.of(new Shape(260, 4), new Shape(260, 1))),
                        new Problem(new Svd(Svd.Vectors.THIN), type, List.of(new Shape(3, 3))),
                        new Problem(new Inverse(true), type, List.of(new Shape(4, 4))),
                        new Problem(matmul, type, List.of(factor, factor)),
                        new Problem(matmul, type, List.of(square, new Shape(17, 8))),
                        new Problem(new Gemm(matmul, 2, 3), type, List.of(factor, thin, thin))));
    }

    static Stream<Problem> complexSolversAndProducts() {
        Shape square = new Shape(9, 9);
        Shape column = new Shape(9, 1);
        Matmul matmul = new Matmul(Transpose.H, Transpose.T);
        return Stream.of(ElementType.C128, ElementType.C64)
                .flatMap(type -> Stream.of(
                        new Problem(new Cholesky(true, true), type, List.of(square)),
                        new Problem(new Solve(Solve.Assume.GENERAL, true), type, List.of(square, column)),
                        new Problem(new Solve(Solve.Assume.POSITIVE_DEFINITE, true), type, List.of(square, column)),
                        new Problem(new Eigh(false, true, Eigh.ALL), type, List.of(new Shape(5, 5))),
                        new Problem(new TridiagonalSolve(false), type, List.of(column, column, column, column)),
                        new Problem(matmul, type, List.of(square, square)),
                        new Problem(new Gemm(matmul, 2, 3), type, List.of(square, new Shape(1, 9), column))));
    }

    /** A matrix that went to LAPACK would allocate too. */
    @ParameterizedTest
    @MethodSource({"solversAndProducts", "complexSolversAndProducts"})
    void moderateMatricesStayOnLanesAndAllocateNothing(Problem problem) {
        checkCompiled(problem, shape -> heavyOnTheDiagonal(problem.type(), shape));
    }

    @ParameterizedTest
    @MethodSource("problems")
    void allocatesNothingAndKeepsItsBits(Problem problem) {
        checkCompiled(problem, shape -> mixed(problem.type(), shape));
    }

    @Test
    void clearFitsStayOnLanesAndAllocateNothing() {
        Shape factor = OlsOfFactor.shape(6);
        Problem problem = new Problem(new OlsOfFactor(new Ols(true, 0)), ElementType.F64, List.of(factor));
        Random random = new Random(1);
        checkCompiled(
                problem,
                shape -> Batches.tabulate(ElementType.F64, shape, COUNT, (matrix, row, col) -> switch (row) {
                    case OlsOfFactor.ROWS -> 50;
                    case OlsOfFactor.PRECISION -> 0;
                    default -> 1 + random.nextDouble();
                }));
    }

    /** Inlined, {@code choose} boxes under some profiles only, so the tests above could miss it. */
    @Test
    void vectorMethodsAreTooLongToInline() throws IOException {
        ClassNode type = new ClassNode();
        new ClassReader("dev.sheaf.kernels.cpu.internal.lanes.qr.HouseholderF64").accept(type, 0);
        String limit = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption("FreqInlineSize")
                .getValue();
        assertThat(type.methods)
                .filteredOn(method -> method.name.equals("choose"))
                .singleElement()
                .matches(method -> method.instructions.size() > Integer.parseInt(limit));
    }

    private static void checkCompiled(Problem problem, Function<Shape, Batch> generator) {
        Needs.hardware(
                problem.type().isSingle() || VectorSupport.obstacle().isEmpty(),
                "x86 has no masks for two lanes, so this JVM gets LAPACK");
        List<Batch> arguments = problem.shapes().stream().map(generator).toList();
        Result early = new Result(problem, COUNT);
        Result late = new Result(problem, COUNT);
        long allocated = Long.MAX_VALUE;
        try (Kernel kernel = new LanesBackend().prepare(problem)) {
            kernel.run(arguments, early);
            for (int run = 0; run < MAX_RUNS && allocated > 0; run++) {
                long before = THREADS.getCurrentThreadAllocatedBytes();
                kernel.run(arguments, late);
                allocated = THREADS.getCurrentThreadAllocatedBytes() - before;
            }
        }
        assertThat(allocated).as("bytes allocated for one batch").isZero();
        for (int output = 0; output < problem.outputs().size(); output++) {
            assertThat(late.get(output).array()).isEqualTo(early.get(output).array());
        }
    }

    /** Random matrices that are definite when square, but for a few with a negative diagonal. */
    private static Batch heavyOnTheDiagonal(ElementType type, Shape shape) {
        Random random = new Random(shape.size());
        return Batches.tabulate(
                type,
                shape,
                COUNT,
                (matrix, row, col) -> random.nextGaussian() + (row != col ? 0 : matrix % 11 == 3 ? -20 : 20));
    }

    /** Random matrices, among which some have a zero column and some need scaling. */
    private static Batch mixed(ElementType type, Shape shape) {
        Batch batch = Batch.allocate(type, shape, COUNT);
        Random random = new Random(shape.size());
        for (int at = 0; at < COUNT * batch.stride(); at++) {
            int matrix = at / batch.stride();
            boolean zero = matrix % 11 == 3 && at / type.parts() % shape.cols() == 1;
            double value = zero ? 0 : random.nextGaussian() * (matrix % 13 == 5 ? 1e20 : 1);
            if (type.isSingle()) {
                batch.floats()[at] = (float) value;
            } else {
                batch.doubles()[at] = value;
            }
        }
        return batch;
    }
}
