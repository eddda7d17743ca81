package dev.sheaf.kernels.ops;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Shape;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Arguments that do not fit get an error with their names and shapes. */
class ShapeErrorsTest {
    private static final Solve SOLVE = new Solve(Solve.Assume.GENERAL, true);
    private static final Matmul MATMUL = new Matmul(Transpose.NONE, Transpose.NONE);
    private static final Ormqr ORMQR = new Ormqr(Side.LEFT, Transpose.NONE);
    private static final TridiagonalSolve TRIDIAGONAL = new TridiagonalSolve(false);

    static Stream<Operation> needASquare() {
        return Stream.of(
                new Cholesky(true, false),
                new Inverse(true),
                new Det(),
                new Eigh(true, true, Eigh.ALL),
                new Eig(false, true),
                new Schur(true, Schur.Sort.NONE),
                new Hessenberg(false),
                new Tridiagonalize(true, false));
    }

    @ParameterizedTest
    @MethodSource("needASquare")
    void aMustBeSquare(Operation operation) {
        namesTheShapes(operation, "2x3", "a is 2x3, but it must be square");
    }

    static Stream<Arguments> misfits() {
        return Stream.of(
                arguments(SOLVE, "2x3 2x1", "a is 2x3 and b is 2x1, but a must be square, with as many rows as b"),
                arguments(SOLVE, "2x2 3x1", "a is 2x2 and b is 3x1, but a must be square, with as many rows as b"),
                arguments(
                        new TriangularSolve(true, Side.RIGHT, Transpose.NONE, false),
                        "2x2 2x1",
                        "a is 2x2 and b is 2x1, but a must be square, with as many columns as b"),
                arguments(MATMUL, "2x3 2x3", "a is 2x3 and b is 2x3, but the inner dimensions, 3 and 2, differ"),
                arguments(
                        new Matmul(Transpose.H, Transpose.T),
                        "2x3 3x4",
                        "a is 2x3 and b is 3x4, but the inner dimensions, 2 and 4, differ"),
                arguments(
                        new Gemm(MATMUL, 1, 0),
                        "2x3 3x4 4x2",
                        "the product is 2x4 and c is 4x2, but they must be the same"),
                arguments(
                        new HouseholderProduct(),
                        "2x3 2x1",
                        "reflectors is 2x3 and tau is 2x1, but reflectors must not"),
                arguments(new HouseholderProduct(), "3x2 3x1", "reflectors is 3x2 and tau is 3x1, but"),
                arguments(new HouseholderProduct(), "3x2 1x2", "tau is 1x2, but it must be one column"),
                arguments(ORMQR, "2x3 3x1 2x1", "reflectors is 2x3 and tau is 3x1, but reflectors needs a row and a"),
                arguments(ORMQR, "3x2 2x1 2x3", "reflectors is 3x2 and c is 2x3, but c must have as many rows as"),
                arguments(TRIDIAGONAL, "1x1 3x1 3x1 3x1", "dl is 1x1 and d is 3x1, but dl must be as long as d, or"),
                arguments(TRIDIAGONAL, "2x1 3x1 4x1 3x1", "du is 4x1 and d is 3x1, but du must be as long as d, or"),
                arguments(TRIDIAGONAL, "3x1 3x2 3x1 3x1", "d is 3x2, but it must be one column"),
                arguments(TRIDIAGONAL, "3x1 3x1 3x1 2x1", "d is 3x1 and b is 2x1, but they need the same number of"));
    }

    @ParameterizedTest
    @MethodSource("misfits")
    void namesTheShapes(Operation operation, String arguments, String message) {
        List<Shape> shapes = Stream.of(arguments.split(" "))
                .map(shape -> new Shape(shape.charAt(0) - '0', shape.charAt(2) - '0'))
                .toList();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Problem(operation, ElementType.F64, shapes))
                .withMessageStartingWith(message);
    }

    @Test
    void optionsAndTypesAreCheckedToo() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Problem(new Argmax(false), ElementType.C64, List.of(new Shape(2, 2))))
                .withMessage("a must be real, not complex");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Pinv(1))
                .withMessage("rcond must be below 1, not 1.0");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Eigh(true, true, -1))
                .withMessage("top must be 0 or more, not -1");
    }
}
