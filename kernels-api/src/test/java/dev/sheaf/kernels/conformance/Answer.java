package dev.sheaf.kernels.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import java.util.Arrays;

/** One matrix's part of a result. */
record Answer(Result result, int matrix) {
    ElementType type() {
        return result.problem().type();
    }

    Status status() {
        return result.status(matrix);
    }

    Dense get(String output) {
        return Dense.read(result.get(output), matrix);
    }

    /** The entries of a real output, row by row. */
    double[] values(String output) {
        return get(output).realParts();
    }

    int[] ints(String output) {
        Batch batch = result.get(output);
        return Arrays.copyOfRange(batch.ints(), matrix * batch.stride(), (matrix + 1) * batch.stride());
    }

    void checkStatus(Status expected) {
        assertThat(status()).as("status").isEqualTo(expected);
    }

    /** An output has these real entries, row by row, to rounding relative to the largest. */
    void checkNear(String output, double... entries) {
        Dense actual = get(output);
        Dense expected = Dense.of(actual.rows(), actual.cols(), entries);
        double error = actual.minus(expected).largest();
        if (!(error <= Ratios.LIMIT * type().eps() * expected.largest())) {
            throw new AssertionError(output + " is\n" + actual + "\nand should be\n" + expected);
        }
    }

    /** A good matrix has finite outputs, and a failed one NaN and -1. A singular one follows its operation's rule. */
    void checkAgainstStatus() {
        if (status() == Status.SINGULAR) {
            return;
        }
        for (Output output : result.problem().outputs()) {
            String name = output.name();
            if (status() == Status.OK) {
                double largest = get(name).largest();
                assertThat(name.equals("residuals") ? !Double.isNaN(largest) : Double.isFinite(largest))
                        .as("%s is finite", name)
                        .isTrue();
            } else if (output.type() == ElementType.I32) {
                assertThat(Arrays.stream(ints(name)).allMatch(value -> value == -1))
                        .as("%s is all -1 under %s", name, status())
                        .isTrue();
            } else {
                checkAllNaN(name);
            }
        }
    }

    void checkAllNaN(String output) {
        Dense value = get(output);
        boolean complex = result.get(output).type().isComplex();
        assertThat(value.all((row, col) ->
                        Double.isNaN(value.re(row, col)) && (!complex || Double.isNaN(value.im(row, col)))))
                .as("%s is all NaN under %s", output, status())
                .isTrue();
    }
}
