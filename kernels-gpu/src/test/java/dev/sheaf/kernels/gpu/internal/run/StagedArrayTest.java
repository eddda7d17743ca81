package dev.sheaf.kernels.gpu.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.kernels.Batch;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StagedArrayTest {
    @Test
    void carriesItsMatricesThroughABufferSmallerThanOne() {
        double[] parts = IntStream.range(0, 48).asDoubleStream().toArray();
        double[] copy = new double[parts.length];
        StagedArray source = StagedArray.of(Batch.ofComplex(parts, 4, 2, 3), 1, 2, 256);
        StagedArray target = StagedArray.of(Batch.ofComplex(copy, 4, 2, 3), 1, 2, 256);
        CopyCrew alone = CopyCrew.alone();
        ByteBuffer staging = ByteBuffer.allocate(40);

        for (long window = 0; window < source.end(); window += staging.capacity()) {
            source.pack(staging, window, alone);
            target.unpack(staging, window, alone);
        }

        assertThat(source.end()).isEqualTo(512);
        assertThat(copy)
                .isEqualTo(IntStream.range(0, 48)
                        .mapToDouble(i -> i >= 12 && i < 36 ? i : 0)
                        .toArray());
    }
}
