package dev.sheaf.kernels.cpu.internal.lanes.qr;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.FiniteCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ScalesF64;
import dev.sheaf.kernels.ops.Qr;
import java.util.List;

/** Unpivoted {@link Qr} on lanes. Scaling a column scales that column of R and nothing else, so each has its own. */
public final class QrKernelF64 extends PackKernelF64 {
    private final Qr.Mode mode;
    private final PackF64 a;
    private final ScalesF64 scales;
    private final ReflectorsF64 reflectors;
    private final PackF64 q;

    /** R, or in raw mode R over the reflectors. Otherwise nothing writes its lower triangle, which stays zero. */
    private final PackF64 r;

    private final FiniteCheckF64 finite = new FiniteCheckF64();

    /** Allocates the scratch space. */
    public QrKernelF64(Qr qr, Problem problem) {
        Shape shape = problem.shape();
        mode = qr.mode();
        int inner = mode == Qr.Mode.COMPLETE ? shape.rows() : shape.min();
        a = PackF64.rowMajor(shape.rows(), shape.cols());
        scales = ScalesF64.perColumn(shape.cols());
        reflectors = new ReflectorsF64(a);
        q = PackF64.rowMajor(shape.rows(), formsQ() ? inner : 0);
        r = mode == Qr.Mode.RAW ? a : PackF64.rowMajor(inner, shape.cols());
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        PackingF64.pack(arguments.get(0), first, count, a);
        scales.measure(a);
        scales.divide(a, a);
        reflectors.factor();
        scales.multiplyUpper(a, r);
        finite.scan(r);
        PackingF64.unpack(r, result.get(formsQ() ? 1 : 0), first, count);
        if (formsQ()) {
            reflectors.form(q);
            PackingF64.unpack(q, result.get(0), first, count);
        } else if (mode == Qr.Mode.RAW) {
            PackingF64.unpack(reflectors.tau(), result.get(1), first, count);
        }
        for (int lane = 0; lane < count; lane++) {
            if (finite.passed(lane)) {
                result.setStatus(first + lane, Status.OK);
            } else {
                result.fail(first + lane, causeOfNonFinite(arguments, first + lane));
            }
        }
    }

    private boolean formsQ() {
        return mode == Qr.Mode.REDUCED || mode == Qr.Mode.COMPLETE;
    }
}
