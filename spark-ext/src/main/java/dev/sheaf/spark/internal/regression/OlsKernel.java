package dev.sheaf.spark.internal.regression;

import dev.sheaf.kernels.Backend;
import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Kernel;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.ops.Qr;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * Factors the designs of a batch together, and then fits each y. A design that equals a recent one, bit for bit, shares
 * its factors. A matrix's factors depend on nothing else, so sharing them changes no fit.
 */
final class OlsKernel implements Kernel {
    private static final int MAX_RECENT = 16;
    private static final long MAX_RECENT_BYTES = 32 << 20;

    private final Ols model;
    private final Problem factorisation;
    private final Kernel qr;
    private final long capacity;
    private final Deque<FactoredDesign> recent = new ArrayDeque<>();

    OlsKernel(Problem problem, Backend backend) {
        this.model = (Ols) problem.operation();
        this.factorisation = factorisation(problem);
        this.qr = backend.prepare(factorisation);
        // A design keeps its entries and Q, and a few square matrices.
        Shape x = factorisation.shape();
        long bytes = (2 * x.size() + 4L * x.cols() * x.cols() + 1) * Double.BYTES;
        this.capacity = Math.max(1, Math.min(MAX_RECENT, MAX_RECENT_BYTES / bytes));
    }

    /** The QR problem under a regression problem. */
    static Problem factorisation(Problem problem) {
        Shape a = problem.shapes().get(1);
        Shape x = new Shape(a.rows(), ((Ols) problem.operation()).terms(a.cols()));
        return new Problem(new Qr(Qr.Mode.REDUCED, false), ElementType.F64, List.of(x));
    }

    @Override
    public void run(List<Batch> arguments, Result result) {
        Batch ys = arguments.get(0);
        Batch as = arguments.get(1);
        List<FactoredDesign> fresh = new ArrayList<>();
        FactoredDesign[] designs = new FactoredDesign[as.count()];
        Arrays.setAll(designs, i -> recall(as, i, fresh));
        if (!fresh.isEmpty()) {
            factor(fresh);
        }
        for (int i = 0; i < designs.length; i++) {
            Ols.write(designs[i].fit(Ols.entries(ys, i)), result, i);
        }
    }

    @Override
    public void close() {
        qr.close();
    }

    /** The recent design that equals this matrix, or else a new one, which joins {@code fresh}. */
    private FactoredDesign recall(Batch as, int matrix, List<FactoredDesign> fresh) {
        for (FactoredDesign design : recent) {
            if (design.matches(as, matrix)) {
                recent.remove(design);
                recent.addFirst(design);
                return design;
            }
        }
        if (recent.size() == capacity) {
            recent.removeLast();
        }
        FactoredDesign design = new FactoredDesign(model, as, matrix);
        recent.addFirst(design);
        fresh.add(design);
        return design;
    }

    private void factor(List<FactoredDesign> designs) {
        Batch xs = Batch.allocate(ElementType.F64, factorisation.shape(), designs.size());
        for (int i = 0; i < designs.size(); i++) {
            designs.get(i).copyTo(xs, i);
        }
        Result factors = new Result(factorisation, designs.size());
        qr.run(List.of(xs), factors);
        for (int i = 0; i < designs.size(); i++) {
            designs.get(i).takeFactors(factors, i);
        }
    }
}
