package dev.sheaf.kernels.gpu.internal.run;

import dev.sheaf.kernels.Batch;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Consecutive matrices of a batch, in runs of one that {@link Batch#repeat repeats}. Only one of each run goes to the device. */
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
        if (batch.isContiguous(first, count)) {
            return Optional.empty();
        }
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
        int length = 1;
        while (length < most && batch.start(first + length) == batch.start(first)) {
            length++;
        }
        return length;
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
    Batch matrices() {
        int[] heads = IntStream.range(0, runs.length)
                .filter(i -> !continuesRun(i))
                .map(i -> first + i)
                .toArray();
        return batch.select(heads);
    }

    /** Each matrix's place among the {@link #matrices}. */
    StagedArray sources(long offset) {
        return StagedArray.of(runs, offset);
    }
}
