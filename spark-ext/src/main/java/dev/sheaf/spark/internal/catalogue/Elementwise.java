package dev.sheaf.spark.internal.catalogue;

import static dev.sheaf.kernels.Output.Form.MATRIX;
import static dev.sheaf.kernels.Output.Form.SCALAR;
import static dev.sheaf.spark.internal.catalogue.Parameter.choice;

import dev.sheaf.kernels.ops.Argmax;
import dev.sheaf.kernels.ops.Svd;
import dev.sheaf.spark.internal.math.Arithmetic;
import dev.sheaf.spark.internal.math.Reductions;
import dev.sheaf.spark.internal.value.MatrixReader;
import dev.sheaf.spark.internal.value.Presentation;
import dev.sheaf.spark.internal.value.ResultWriter;
import dev.sheaf.spark.internal.value.Scalars;
import dev.sheaf.spark.internal.value.StructWriter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Arithmetic on entries, and the numbers that sum a matrix up. */
final class Elementwise {
    static final List<Definition> ALL = List.of(
            arithmetic(Arithmetic.ADD, "+", "[3.0, 6.0]"),
            arithmetic(Arithmetic.SUBTRACT, "-", "[-1.0, 2.0]"),
            arithmetic(Arithmetic.MULTIPLY, "*", "[2.0, 8.0]"),
            arithmetic(Arithmetic.DIVIDE, "/", "[0.5, 2.0]"),
            Definition.named("la_dot", "The sum of `conj(a) * b` over all entries.")
                    .column("a", Shared.ANY)
                    .column("b", "A matrix or stack of the same shape.")
                    .returns("A number. A complex one is `struct<real, imag>`.")
                    .example("SELECT la_dot(array(1, 2), array(3, 4))", "11.0")
                    .body(call -> Body.PerRow.binary(SCALAR, call.matrices(), new Reductions(call.limit())::dot)),
            Definition.named("la_norm", "A matrix norm.")
                    .column("a", Shared.ANY)
                    .option(
                            choice(
                                    "ord",
                                    List.of("fro", "1", "2", "inf", "nuc"),
                                    "Frobenius; the largest column sum, singular value or row sum; or the sum of the singular values."))
                    .returns("A real number. The `2` and `nuc` norms are NaN for input that is not finite.")
                    .example("SELECT la_norm(array(3, 4))", "5.0")
                    .body(Elementwise::norm),
            Definition.named("la_argmax", "The largest entry of each row, and its place. NaN is skipped.")
                    .column("a", "A real matrix or stack.")
                    .option(choice("ties", List.of("first", "last"), "Which of equal entries wins."))
                    .returns(
                            "`value` and `position` (from 0), with an entry for each row. A row with no number gives NaN and -1.")
                    .example("SELECT la_argmax(array(array(1, 7, 7), array(5, 0, 2)))", "{[7.0, 5.0], [1, 0]}")
                    .operation(call -> new Argmax(call.text("ties").equals("last")), StructWriter::withoutStatus));

    private Elementwise() {}

    private static Definition arithmetic(Arithmetic arithmetic, String sign, String exampleValues) {
        String name = "la_" + arithmetic.name().toLowerCase(Locale.ROOT);
        return Definition.named(name, "`a " + sign + " b`, element by element, broadcast as in NumPy.")
                .column("a", "A matrix, stack or number. A plain array is a column; `la_transpose` makes it a row.")
                .column("b", "The same. A number never widens a float matrix.")
                .returns(Shared.ANY)
                .example("SELECT " + name + "(array(1, 4), 2).values", exampleValues)
                .body(call ->
                        Body.PerRow.binary(MATRIX, operands(call), (a, b) -> arithmetic.apply(a, b, call.limit())));
    }

    private static List<MatrixArgument> operands(CallSite call) {
        if (Stream.of("a", "b")
                .map(call::type)
                .allMatch(type ->
                        MatrixReader.of(type).isEmpty() && Scalars.of(type).isPresent())) {
            throw new IllegalArgumentException("a or b must be a matrix, but both are numbers");
        }
        return List.of(call.matrixOrNumber("a"), call.matrixOrNumber("b"));
    }

    private static Body norm(CallSite call) {
        MatrixArgument a = call.matrix("a");
        Presentation number = new Presentation(SCALAR, a.type().real(), a.stacked());
        Reductions norms = new Reductions(call.limit());
        return switch (call.text("ord")) {
            case "fro" -> Body.PerRow.of(number, row -> norms.frobeniusNorm(a.read(row)));
            case "1" -> Body.PerRow.of(number, row -> norms.oneNorm(a.read(row)));
            case "inf" -> Body.PerRow.of(number, row -> norms.infinityNorm(a.read(row)));
            // The largest and the sum of the column of singular values.
            case "2" -> ofSingularValues(a, new ResultWriter.Bare(number, norms::infinityNorm));
            default -> ofSingularValues(a, new ResultWriter.Bare(number, norms::oneNorm));
        };
    }

    private static Body ofSingularValues(MatrixArgument a, ResultWriter writer) {
        return new Body.Batched(new Svd(Svd.Vectors.NONE), List.of(a), a.type(), writer);
    }
}
