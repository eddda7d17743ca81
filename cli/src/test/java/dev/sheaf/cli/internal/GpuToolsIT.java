package dev.sheaf.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The doctor and the discovery script, on a machine with or without a GPU. */
class GpuToolsIT {
    @TempDir
    Path folder;

    @Test
    void doctorReportsEachPartAndPassesWithoutAGpu() throws Exception {
        assertThat(Launch.in(folder, "doctor").successfulOutput())
                .containsPattern("Java +ok")
                .containsPattern("OpenBLAS +ok +OpenBLAS 0\\.3")
                .containsPattern("Spark +ok +4\\.")
                .containsPattern("Driver +(ok +CUDA|missing .*(Install|Linux))")
                .contains("Vectors", "NVRTC", "GPUs", "Sheaf can run");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            seq 0 2                  |             | "0", "1", "2"
            seq 0 2                  | 2,0         | "0", "1"
            seq 0 2                  | GPU-8f6e    | "0"
            seq 0 2                  | 1,7,2       | "0"
            seq 0 2                  | -1          | ''
            seq 0 2                  | ''          | ''
            echo no devices; exit 6  |             | ''
            """)
    void discoveryListsTheOrdinalsThatCudaWillUse(String nvidiaSmi, String visible, String addresses) throws Exception {
        Path fake = Files.writeString(folder.resolve("nvidia-smi"), "#!/bin/sh\n" + nvidiaSmi + "\n");
        Files.setPosixFilePermissions(fake, PosixFilePermissions.fromString("rwx------"));
        ProcessBuilder script =
                new ProcessBuilder(Launch.HOME.resolve("bin/find-gpus").toString());
        script.environment().merge("PATH", folder.toString(), (rest, first) -> first + File.pathSeparator + rest);
        script.environment().compute("CUDA_VISIBLE_DEVICES", (name, inherited) -> visible);

        Process process = script.start();
        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .isEqualTo("{\"name\": \"gpu\", \"addresses\": [" + addresses + "]}\n");
        assertThat(process.waitFor()).isZero();
    }
}
