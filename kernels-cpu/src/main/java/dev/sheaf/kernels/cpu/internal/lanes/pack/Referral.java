package dev.sheaf.kernels.cpu.internal.lanes.pack;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.cpu.internal.lapack.LapackBackend;
import java.util.List;

/** Runs single matrices of a batch on LAPACK. */
final class Referral {
    private final Kernel kernel;
    private final List<Batch> singles;
    private final Result answer;
    private final int outputs;

    Referral(Problem problem) {
        singles = problem.shapes().stream()
                .map(shape -> Batch.allocate(problem.type(), shape, 1))
                .toList();
        answer = new Result(problem, 1);
        outputs = problem.outputs().size();
        kernel = new LapackBackend().prepare(problem);
    }

    void run(List<Batch> arguments, Result result, int matrix) {
        for (int i = 0; i < singles.size(); i++) {
            arguments.get(i).copyTo(matrix, singles.get(i), 0, 1);
        }
        kernel.run(singles, answer);
        for (int i = 0; i < outputs; i++) {
            answer.get(i).copyTo(0, result.get(i), matrix, 1);
        }
        result.setStatus(matrix, answer.status(0));
    }

    void close() {
        kernel.close();
    }
}
