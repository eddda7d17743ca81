package dev.sheaf.kernels.cpu.internal.lapack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.cpu.internal.lapack.lstsq.LstsqSolver;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Lapack;
import dev.sheaf.kernels.cpu.internal.lapack.routines.OrthogonalRoutines;
import dev.sheaf.kernels.cpu.internal.lapack.routines.Routine;
import dev.sheaf.kernels.cpu.internal.lapack.routines.SpectralRoutines;
import dev.sheaf.kernels.cpu.internal.lapack.routines.SystemRoutines;
import dev.sheaf.kernels.cpu.internal.lapack.solve.SystemSolver;
import dev.sheaf.kernels.cpu.internal.lapack.steps.MatrixSolver;
import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.Solve;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One matrix against many right-hand sides is factored once. The conformance suite checks that no bit changes. */
class ReusedFactorsTest {
    private static final int A = 0;
    private static final int B = 1;
    private static final int DEFICIENT = 2;
    private static final Batch MATRICES = Batch.of(new double[] {4, 0, 0, 9, 5, 0, 0, 9, 1, 2, 2, 4}, 3, 2, 2);

    /** The runs of each routine, by name. */
    private final Map<String, Integer> runs = new HashMap<>();

    static Stream<Arguments> solvers() {
        MatrixSolver.Factory system = SystemSolver::new;
        MatrixSolver.Factory lstsq = LstsqSolver::new;
        return Stream.of(
                arguments(new Solve(Solve.Assume.GENERAL, true), system, "getrf"),
                arguments(new Solve(Solve.Assume.POSITIVE_DEFINITE, false), system, "potrf"),
                arguments(new Lstsq(Lstsq.Driver.GELS), lstsq, "geqr2"),
                arguments(new Lstsq(Lstsq.Driver.GELSD), lstsq, "gesvd"));
    }

    @ParameterizedTest
    @MethodSource("solvers")
    void factorsOnlyWhenTheMatrixChanges(Operation operation, MatrixSolver.Factory solver, String routine) {
        Problem problem = new Problem(operation, ElementType.F64, List.of(new Shape(2, 2), new Shape(2, 1)));
        try (Kernel kernel =
                new LapackKernel(problem, (same, arena, lapack) -> solver.create(same, arena, counted(lapack)))) {
            run(kernel, problem, A, A, A);
            run(kernel, problem, A, A);
            assertThat(runs).containsEntry(routine, 1);

            run(kernel, problem, A, B, DEFICIENT, DEFICIENT, DEFICIENT, A);
            assertThat(runs).containsEntry(routine, 4);
        }
    }

    private static void run(Kernel kernel, Problem problem, int... matrices) {
        int count = matrices.length;
        Batch a = MATRICES.repeat(matrices);
        Batch b = Batch.of(new Random(count).doubles(2L * count).toArray(), count, 2, 1);
        kernel.run(List.of(a, b), new Result(problem, count));
    }

    private Lapack counted(Lapack lapack) {
        return new Lapack(
                lapack.blas(),
                counted(SystemRoutines.class, lapack.systems()),
                counted(OrthogonalRoutines.class, lapack.orthogonal()),
                counted(SpectralRoutines.class, lapack.spectral()));
    }

    private <T> T counted(Class<T> family, T routines) {
        return family.cast(
                Proxy.newProxyInstance(family.getClassLoader(), new Class<?>[] {family}, (proxy, method, operands) -> {
                    Routine routine = (Routine) method.invoke(routines, operands);
                    return (Routine) () -> {
                        runs.merge(method.getName(), 1, Integer::sum);
                        return routine.call();
                    };
                }));
    }
}
