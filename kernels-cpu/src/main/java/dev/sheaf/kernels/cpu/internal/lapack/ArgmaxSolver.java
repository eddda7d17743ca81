package dev.sheaf.kernels.cpu.internal.lapack;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.ops.Argmax;
import java.util.List;

/** The largest entry of each row, by a plain loop: BLAS's iamax compares magnitudes, and has no rule for NaN. */
final class ArgmaxSolver implements Solver {
    private final boolean last;

    ArgmaxSolver(Problem problem) {
        last = ((Argmax) problem.operation()).last();
    }

    @Override
    public Status solve(List<Batch> arguments, Result result, int matrix) {
        Batch a = arguments.get(0);
        Batch values = result.get("value");
        int[] positions = result.get("position").ints();
        int cols = a.shape().cols();
        for (int row = matrix * values.stride(); row < (matrix + 1) * values.stride(); row++) {
            double best = Double.NaN;
            int position = -1;
            for (int col = 0; col < cols; col++) {
                double value = a.type().isSingle() ? a.floats()[row * cols + col] : a.doubles()[row * cols + col];
                if (position < 0 ? !Double.isNaN(value) : value > best || (last && value == best)) {
                    best = value;
                    position = col;
                }
            }
            Complex.real(best).store(values, row);
            positions[row] = position;
        }
        return Status.OK;
    }
}
