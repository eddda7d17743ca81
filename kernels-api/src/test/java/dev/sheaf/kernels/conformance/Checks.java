package dev.sheaf.kernels.conformance;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Shape;
import java.util.List;

/** What the suite knows of one operation. */
interface Checks {
    /** A problem for each option worth testing, the most used first, with a first argument of this type and shape. */
    List<Problem> problems(ElementType type, Shape shape);

    /** The arguments to build from a generated matrix, and how to judge the answer. */
    Case caseFor(Problem problem, Specimen specimen);

    /** Adds the inputs whose answers are known. */
    void addExamples(Plan plan, ElementType type);
}
