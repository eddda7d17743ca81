package dev.sheaf.benchmarks.internal;

import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.ops.Lstsq;
import dev.sheaf.kernels.ops.Lu;
import dev.sheaf.kernels.ops.Qr;
import dev.sheaf.kernels.ops.Svd;
import java.util.List;
import java.util.function.Consumer;

/** An operation that can be timed, with the options that every contestant must match. */
enum Workload {
    LU(new Lu(true), Accuracy::lu),
    QR(new Qr(Qr.Mode.REDUCED, false), Accuracy::qr),
    SVD(new Svd(Svd.Vectors.THIN), Accuracy::svd),
    GELS(new Lstsq(Lstsq.Driver.GELS), Accuracy::leastSquares),
    GELSD(new Lstsq(Lstsq.Driver.GELSD), Accuracy::leastSquares);

    private final Operation operation;
    private final Consumer<Accuracy> check;

    Workload(Operation operation, Consumer<Accuracy> check) {
        this.operation = operation;
        this.check = check;
    }

    Operation operation() {
        return operation;
    }

    /** The shapes of the arguments. A solver gets one right-hand side. */
    List<Shape> shapes(Shape a) {
        return operation.arity() == 1 ? List.of(a) : List.of(a, new Shape(a.rows(), 1));
    }

    void check(Accuracy answer) {
        check.accept(answer);
    }
}
