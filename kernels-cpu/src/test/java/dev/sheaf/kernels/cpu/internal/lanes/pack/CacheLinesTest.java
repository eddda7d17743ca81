package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CacheLinesTest {
    /** Arrays of 24 bytes that lie back to back start at each of a line's eight words in turn. */
    @Test
    void theGapFollowsTheAddress() {
        double[][] arrays = new double[1000][];
        Arrays.setAll(arrays, i -> new double[1]);
        long inStep = IntStream.range(1, arrays.length)
                .filter(i -> Math.floorMod(
                                CacheLines.gapBefore(arrays[i - 1]) - CacheLines.gapBefore(arrays[i]), CacheLines.BYTES)
                        == 24)
                .count();
        assertThat(inStep).isGreaterThan(arrays.length / 2);
    }
}
