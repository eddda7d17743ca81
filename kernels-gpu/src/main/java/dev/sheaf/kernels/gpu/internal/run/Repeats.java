package dev.sheaf.kernels.gpu.internal.run;

import dev.sheaf.kernels.Batch;
import java.util.Arrays;
import java.util.Optional;

/** Consecutive matrices of a batch, in runs that repeat bit for bit. Only one of each run goes to the device. */
final class Repeats {
    private final Batch batch;
    private final int first;

    /** The number of each matrix's run. */
    private final int[] runs;

    private Repeats(Batch batch, int first, int[] runs) {
        this.batch = batch;
        this.first = first;
        this.runs = runs;
    }

    /** Empty unless there are at most half as many runs as matrices, since sharing costs a launch and a copy. */
    static Optional<Repeats> among(Batch batch, int first, int count) {
        int[] runs = new int[count];
        int run = 0;
        for (int i = 0; i < count; run++) {
            if (run == count / 2) {
                return Optional.empty();
            }
            int end = i + runLength(batch, first + i, count - i);
            Arrays.fill(runs, i, end, run);
            i = end;
        }
        return Optional.of(new Repeats(batch, first, runs));
    }

    /** How many matrices from {@code first} on are the same, up to {@code most}. */
    static int runLength(Batch batch, int first, int most) {
        int stride = batch.stride();
        int from = first * stride;
        int to = from + (most - 1) * stride;
        int mismatch = batch.type().isSingle()
                ? Arrays.mismatch(batch.floats(), from, to, batch.floats(), from + stride, to + stride)
                : Arrays.mismatch(batch.doubles(), from, to, batch.doubles(), from + stride, to + stride);
        return mismatch < 0 ? most : mismatch / stride + 1;
    }

    /** The number of runs. */
    int distinct() {
        return runs[runs.length - 1] + 1;
    }

    /** Whether a matrix, counted from the first, is the same as the one before it. */
    boolean continuesRun(int matrix) {
        return matrix > 0 && runs[matrix] == runs[matrix - 1];
    }

    /** One matrix of each run. */
    Span matrices(long offset) {
        if (distinct() == 1) {
            return Span.of(batch, first, 1, offset);
        }
        Batch gathered = Batch.allocate(batch.type(), batch.shape(), distinct());
        for (int i = 0; i < runs.length; i++) {
            if (!continuesRun(i)) {
                batch.copyTo(first + i, gathered, runs[i], 1);
            }
        }
        return Span.of(gathered, 0, distinct(), offset);
    }

    /** Each matrix's place among the {@link #matrices}. */
    Span sources(long offset) {
        return new Span(runs, 0, Integer.BYTES, offset, (long) runs.length * Integer.BYTES);
    }
}
