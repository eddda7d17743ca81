package dev.sheaf.kernels.conformance;

import dev.sheaf.kernels.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What a literal example must give. The status is {@code OK} unless stated. */
final class Expectation {
    private final List<Consumer<Answer>> checks = new ArrayList<>();
    private Status status = Status.OK;

    Expectation status(Status expected) {
        status = expected;
        return this;
    }

    /** An output has these real entries, row by row, to rounding relative to the largest. */
    Expectation gives(String output, double... entries) {
        return satisfies(answer -> answer.checkNear(output, entries));
    }

    Expectation gives(String output, Dense expected) {
        return satisfies(answer -> answer.checkNear(output, expected));
    }

    /** An output has these real entries, each to its own rounding. */
    Expectation givesEach(String output, double... entries) {
        return satisfies(answer -> answer.checkEach(output, entries));
    }

    Expectation satisfies(Consumer<Answer> check) {
        checks.add(check);
        return this;
    }

    void check(Answer answer) {
        answer.checkStatus(status);
        checks.forEach(check -> check.accept(answer));
    }
}
