package dev.sheaf.kernels.gpu.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.gpu.GpuBackend;
import dev.sheaf.kernels.gpu.GpuLostException;
import dev.sheaf.kernels.gpu.TestGpu;
import dev.sheaf.kernels.gpu.internal.cuda.Device;
import dev.sheaf.kernels.gpu.internal.cuda.KernelSource;
import dev.sheaf.kernels.gpu.internal.plan.Parameters;
import dev.sheaf.kernels.gpu.internal.plan.Plan;
import dev.sheaf.kernels.ops.Lu;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A fault ends CUDA for its process, so it happens in one of its own. */
class FaultTest {
    private static final Lu LU = new Lu(true);
    private static final Batch A = Batch.of(new double[] {1, 2, 3, 4}, 1, 2, 2);

    @Test
    void aFaultInAKernelIsAnExceptionAndHarmsNoOtherProcess() throws Exception {
        GpuBackend gpu = TestGpu.open();
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), Charset.defaultCharset());

        assertThat(process.waitFor()).as(output).isZero();
        assertThat(gpu.run(LU, A).status(0)).isEqualTo(Status.OK);
    }

    public static void main(String[] arguments) {
        GpuBackend gpu = GpuBackend.open(0);
        Device device = Device.at(0);
        Problem problem = Problem.of(LU, List.of(A));
        Plan trap = new Plan(new KernelSource("trap.cuh", "Trap"), new Parameters(2, 2, 0, 0, List.of()), null);

        assertThatThrownBy(() -> new Pipeline(device, problem, trap).run(List.of(A), new Result(problem, 1)))
                .isInstanceOf(GpuLostException.class)
                .hasMessageContaining("CUDA_ERROR_LAUNCH_FAILED");
        assertThat(device.slots().inUse()).isZero();
        assertThatThrownBy(() -> gpu.run(LU, A)).isInstanceOf(GpuLostException.class);
    }
}
