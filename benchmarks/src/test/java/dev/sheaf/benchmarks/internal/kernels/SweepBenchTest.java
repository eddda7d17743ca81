package dev.sheaf.benchmarks.internal.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sheaf.benchmarks.internal.workload.Scenario;
import dev.sheaf.benchmarks.internal.workload.Workload;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class SweepBenchTest {
    private long now;

    @Test
    void printsARowOfRatiosForEachOpAndType() {
        assertThat(run("--ops gels,expm --types f32 --sizes 2,3 --aspect 4")
                        .replaceAll("\\d\\.\\d\\d", "N")
                        .lines()
                        .skip(1)
                        .limit(3))
                .containsExactly(
                        "op                type    2    3",
                        "gels              f32  N N",
                        "expm              f32     -    -");
    }

    @Test
    void namesSlowSizesAndSteepSteps() {
        Series series = new Series(
                List.of(point(2, 10, 30), point(4, 159, 144), point(8, 3816, 3300), point(16, 4000, Double.NaN)));
        assertThat(series.cliffs())
                .containsExactly(
                        "lu f64 8x8: 0.86x the OpenBLAS loop",
                        "lu f64 8x8: the step from 4x4 costs 3.00x its arithmetic");
    }

    @ParameterizedTest
    @CsvSource({"--sizes 0, positive", "--aspect 0, positive", "--ops kalman, not 'kalman'", "--sizes 9999, at most"})
    void aBadFlagNamesItsCause(String flags, String cause) {
        assertThatIllegalArgumentException().isThrownBy(() -> run(flags)).withMessageContaining(cause);
    }

    private static Series.Point point(int order, double sheaf, double peer) {
        return new Series.Point(new Scenario(Workload.LU, ElementType.F64, new Shape(order, order)), sheaf, peer);
    }

    private String run(String flags) {
        StringWriter out = new StringWriter();
        SweepBench bench = new SweepBench(new Race(Duration.ofMillis(40), () -> now += 10_000_000, () -> false));
        new CommandLine(bench).setOut(new PrintWriter(out)).parseArgs(flags.split(" "));
        assertThat(bench.call()).isZero();
        return out.toString();
    }
}
