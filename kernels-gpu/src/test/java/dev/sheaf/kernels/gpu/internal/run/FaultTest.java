package dev.sheaf.kernels.gpu.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.gpu.GpuBackend;
import dev.sheaf.kernels.gpu.GpuLostException;
import dev.sheaf.kernels.gpu.TestGpu;
import dev.sheaf.kernels.gpu.internal.cuda.Device;
import dev.sheaf.kernels.ops.Lu;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import jcuda.JCudaVersion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What happens once in the life of a process: loading CUDA, and a fault that ends it. */
class FaultTest {
    private static final Lu LU = new Lu(true);
    private static final Batch A = Batch.of(new double[] {1, 2, 3, 4}, 1, 2, 2);

    private final GpuBackend gpu = TestGpu.open();

    @TempDir
    Path temporary;

    @Test
    void aFaultInAKernelIsAnExceptionAndHarmsNoOtherProcess() throws Exception {
        inNewProcess(Faulting.class);
        assertThat(gpu.run(LU, A).status(0)).isEqualTo(Status.OK);
    }

    @Test
    void aFileThatHasTheBindingsNameInTheTemporaryFolderIsNotLoaded() throws Exception {
        Files.writeString(temporary.resolve("libJCudaDriver-" + JCudaVersion.get() + "-linux-x86_64.so"), "no library");
        inNewProcess(Opening.class);
        assertThat(temporary).isDirectoryNotContaining("glob:**/sheaf-jcuda*");
    }

    private void inNewProcess(Class<?> main) throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Djava.io.tmpdir=" + temporary,
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), Charset.defaultCharset());
        assertThat(process.waitFor()).as(output).isZero();
    }

    static final class Opening {
        private Opening() {}

        public static void main(String[] arguments) {
            GpuBackend.open(0);
        }
    }

    static final class Faulting {
        private Faulting() {}

        public static void main(String[] arguments) {
            GpuBackend gpu = GpuBackend.open(0);
            Device device = Device.at(0);

            assertThatThrownBy(Fixtures.testKernel("trap.cuh", "Trap")::run)
                    .isInstanceOf(GpuLostException.class)
                    .hasMessageContaining("CUDA_ERROR_LAUNCH_FAILED");
            assertThat(device.slots().inUse()).isZero();
            assertThatThrownBy(() -> gpu.run(LU, A)).isInstanceOf(GpuLostException.class);
        }
    }
}
