package dev.sheaf.kernels.cpu.internal.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.sun.management.ThreadMXBean;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.Lu;
import dev.sheaf.kernels.ops.Qr;
import dev.sheaf.kernels.ops.Svd;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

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
                new Lstsq(Lstsq.Driver.GELSD));
        return Stream.of(ElementType.F64, ElementType.F32).flatMap(type -> operations.stream()
                .map(operation -> new Problem(
                        operation, type, List.of(SHAPE, new Shape(19, 1)).subList(0, operation.arity()))));
    }

    @ParameterizedTest
    @MethodSource("problems")
    void allocatesNothingAndKeepsItsBits(Problem problem) {
        assumeFalse(
                problem.type() == ElementType.F64 && VectorSupport.obstacle().isPresent(),
                "x86 has no masks for two lanes, so this JVM gets LAPACK");
        List<Batch> arguments = problem.shapes().stream()
                .map(shape -> mixed(problem.type(), shape))
                .toList();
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

    /** Random matrices, among which some have a zero column and some need scaling. */
    private static Batch mixed(ElementType type, Shape shape) {
        Batch batch = Batch.allocate(type, shape, COUNT);
        Random random = new Random(shape.size());
        for (int at = 0; at < COUNT * batch.stride(); at++) {
            int matrix = at / batch.stride();
            boolean zero = matrix % 11 == 3 && at % shape.cols() == 1;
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
