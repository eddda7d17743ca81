package dev.sheaf.kernels.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.conformance.Needs;
import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.Lu;
import dev.sheaf.kernels.ops.Matmul;
import dev.sheaf.kernels.ops.Qr;
import dev.sheaf.kernels.ops.Svd;
import dev.sheaf.kernels.ops.Transpose;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CpuBackendsTest {
    private static final Operation SVD = new Svd(Svd.Vectors.THIN);

    @Test
    void smallProblemsGoToLanes() {
        Needs.hardware(CpuBackends.lanes().isPresent(), "This JVM has no SIMD kernels.");
        assertThat(List.of(
                        route(new Lu(false), ElementType.F32, 1, 1),
                        route(new Lu(true), ElementType.F64, 64, 64),
                        route(new Qr(Qr.Mode.RAW, false), ElementType.F64, 16, 256),
                        route(SVD, ElementType.F64, 8, 8),
                        route(SVD, ElementType.C128, 64, 64),
                        route(new Lstsq(Lstsq.Driver.GELS), ElementType.C64, 256, 16),
                        route(new Lstsq(Lstsq.Driver.GELSY), ElementType.F64, 1024, 32)))
                .containsOnly("lanes");
    }

    @Test
    void theRestGoToLapack() {
        assertThat(List.of(
                        route(SVD, ElementType.C128, 1024, 32),
                        route(new Qr(Qr.Mode.REDUCED, false), ElementType.C128, 2048, 16),
                        route(SVD, ElementType.F64, 0, 8),
                        route(SVD, ElementType.F64, 200, 200),
                        route(SVD, ElementType.F64, 100_000, 2),
                        route(new Svd(Svd.Vectors.FULL), ElementType.F64, 1024, 2),
                        route(new Svd(Svd.Vectors.THIN, Svd.ALL, Svd.Algorithm.QR), ElementType.F64, 8, 8),
                        route(new Qr(Qr.Mode.REDUCED, true), ElementType.C128, 8, 8)))
                .containsOnly("lapack");
    }

    @ParameterizedTest
    @CsvSource({
        "16, 16, 16, lanes",
        "16, 17, 16, lapack",
        "64, 8, 8, lanes",
        "15, 16, 1, lanes",
        "16, 16, 1, lapack",
        "1, 16, 16, lapack"
    })
    void realProductsPickTheirTierByShape(int rows, int inner, int cols, String tier) {
        Needs.hardware(CpuBackends.lanes().isPresent(), "This JVM has no SIMD kernels.");
        Problem problem = new Problem(
                new Matmul(Transpose.T, Transpose.NONE),
                ElementType.F64,
                List.of(new Shape(inner, rows), new Shape(inner, cols)));
        assertThat(CpuBackends.router().route(problem).name()).isEqualTo(tier);
    }

    @ParameterizedTest
    @CsvSource({
        "-Xshare:auto, --add-modules=jdk.incubator.vector",
        "--add-modules=jdk.incubator.vector -XX:TieredStopAtLevel=1, C2 compiler is off",
        "--add-modules=jdk.incubator.vector -XX:-UseFMA, fused multiply-add",
        "--add-modules=jdk.incubator.vector -XX:MaxVectorSize=8, -XX:MaxVectorSize"
    })
    void withoutRealVectorsLapackServesAndOneWarningSaysWhy(String options, String cause)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(options.split(" ")));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Probe.class.getName()));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        assertThat(output).containsOnlyOnce("SIMD kernels are off").contains(cause, "lapack gives 3.0");
    }

    private static String route(Operation operation, ElementType type, int rows, int cols) {
        List<Shape> shapes = List.of(new Shape(rows, cols), new Shape(rows, 1)).subList(0, operation.arity());
        return CpuBackends.router().route(new Problem(operation, type, shapes)).name();
    }

    /** Asks for the router twice, in a JVM of its own. */
    static final class Probe {
        private Probe() {}

        public static void main(String[] args) {
            Batch a = Batch.of(new double[] {-3}, 1, 1, 1);
            double s = CpuBackends.router()
                    .run(new Svd(Svd.Vectors.NONE), a)
                    .get("s")
                    .real(0, 0, 0);
            System.out.println(CpuBackends.router().name() + " gives " + s);
        }
    }
}
