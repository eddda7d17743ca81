package dev.sheaf.spark.internal.catalogue;

import static dev.sheaf.kernels.Output.Form.ARRAY;
import static dev.sheaf.kernels.Output.Form.MATRIX;
import static dev.sheaf.kernels.Output.Form.SCALAR;
import static dev.sheaf.spark.internal.catalogue.Parameter.flag;
import static dev.sheaf.spark.internal.catalogue.Parameter.integer;

import dev.sheaf.kernels.Output;
import dev.sheaf.spark.internal.math.Rearrangements;
import dev.sheaf.spark.internal.value.Presentation;
import dev.sheaf.spark.internal.value.Stack;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;

/** Functions that read, cut and join matrices. */
final class Selections {
    private static final String ROW = "The row, from 0.";
    private static final String COLUMN = "The column, from 0.";
    private static final String NUMBERS = "An array of numbers. A complex one is `struct<real, imag>`.";
    private static final String SAMPLE = "array(array(1, 2), array(3, 4))";

    static final List<Definition> ALL = List.of(
            Definition.named("la_get", "One entry.")
                    .column("a", Shared.ANY)
                    .column("row", ROW)
                    .column("col", COLUMN)
                    .returns("A number. A complex one is `struct<real, imag>`.")
                    .example("SELECT la_get(" + SAMPLE + ", 1, 0)", "3.0")
                    .body(call -> select(call, SCALAR, (cut, a, at) -> cut.entry(a, at[0], at[1]))),
            Definition.named("la_row", "One row.")
                    .column("a", Shared.ANY)
                    .column("row", ROW)
                    .returns(NUMBERS)
                    .example("SELECT la_row(" + SAMPLE + ", 1)", "[3.0, 4.0]")
                    .body(call -> select(call, ARRAY, (cut, a, at) -> cut.row(a, at[0]))),
            Definition.named("la_column", "One column.")
                    .column("a", Shared.ANY)
                    .column("col", COLUMN)
                    .returns(NUMBERS)
                    .example("SELECT la_column(" + SAMPLE + ", 1)", "[2.0, 4.0]")
                    .body(call -> select(call, ARRAY, (cut, a, at) -> cut.column(a, at[0]))),
            Definition.named("la_diagonal", "The main diagonal.")
                    .column("a", Shared.ANY)
                    .returns(NUMBERS)
                    .example("SELECT la_diagonal(" + SAMPLE + ")", "[1.0, 4.0]")
                    .body(call -> select(call, ARRAY, (cut, a, at) -> cut.diagonal(a))),
            Definition.named("la_slice", "A block of rows and columns.")
                    .column("a", Shared.ANY)
                    .column("row_from", "The first row, from 0.")
                    .column("row_to", "The row after the last.")
                    .column("col_from", "The first column, from 0.")
                    .column("col_to", "The column after the last.")
                    .returns(Shared.ANY)
                    .example("SELECT la_slice(" + SAMPLE + ", 0, 2, 1, 2)", "{2, 1, [2.0, 4.0]}")
                    .body(call -> select(call, MATRIX, (cut, a, at) -> cut.slice(a, at[0], at[1], at[2], at[3]))),
            Definition.named("la_concat", "Two matrices joined.")
                    .column("a", Shared.ANY)
                    .column("b", Shared.ANY)
                    .option(integer("axis", 0L, "0 puts b below a, and 1 beside it."))
                    .returns(Shared.ANY)
                    .example(
                            "SELECT la_concat(" + SAMPLE + ", array(5, 6), axis => 1)",
                            "{2, 3, [1.0, 2.0, 5.0, 3.0, 4.0, 6.0]}")
                    .body(Selections::concat),
            Definition.named("la_diag", "The square matrix with a vector on its diagonal.")
                    .column(
                            "v",
                            "One row or column, or a stack of them. For a stack's `s` or `w`, pass `la_vector(s)`.")
                    .returns(Shared.ANY)
                    .example("SELECT la_diag(array(1, 2))", "{2, 2, [1.0, 0.0, 0.0, 2.0]}")
                    .body(call -> select(call, MATRIX, (cut, v, at) -> cut.diag(v))),
            Definition.named("la_transpose", "The transpose.")
                    .column("a", Shared.ANY)
                    .option(flag("conjugate", false, "Whether to conjugate too."))
                    .returns(Shared.ANY)
                    .example("SELECT la_transpose(" + SAMPLE + ")", "{2, 2, [1.0, 3.0, 2.0, 4.0]}")
                    .body(call -> select(call, MATRIX, (cut, a, at) -> cut.transpose(a, call.flag("conjugate")))));

    private interface Selection {
        Stack apply(Rearrangements cut, Stack a, long[] indices);
    }

    private Selections() {}

    /** For a function whose first column is a matrix, and whose others are indices. */
    private static Body select(CallSite call, Output.Form form, Selection selection) {
        List<Parameter> columns = call.definition().columns();
        MatrixArgument a = call.matrix(columns.get(0).name());
        List<ToLongFunction<Object[]>> indices = columns.stream()
                .skip(1)
                .map(column -> call.whole(column.name()))
                .toList();
        Rearrangements cut = new Rearrangements(call.limit());
        return Body.PerRow.of(new Presentation(form, a.type(), a.stacked()), row -> {
            long[] at = new long[indices.size()];
            Arrays.setAll(at, i -> indices.get(i).applyAsLong(row));
            return selection.apply(cut, a.read(row), at);
        });
    }

    private static Body concat(CallSite call) {
        int axis = call.count("axis", 0);
        if (axis != 0 && axis != 1) {
            throw new IllegalArgumentException("axis must be 0 or 1, not " + axis);
        }
        Rearrangements join = new Rearrangements(call.limit());
        return Body.PerRow.binary(MATRIX, call.matrices(), (a, b) -> join.concat(a, b, axis == 1));
    }
}
