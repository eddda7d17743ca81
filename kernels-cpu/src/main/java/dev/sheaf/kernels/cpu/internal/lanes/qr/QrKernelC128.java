package dev.sheaf.kernels.cpu.internal.lanes.qr;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.FiniteCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ScalesF64;
import dev.sheaf.kernels.ops.Qr;
import java.util.List;

/** Unpivoted complex {@link Qr} on lanes. As in {@link QrKernelF64}, each column has its own scale. */
public final class QrKernelC128 extends PackKernelF64 {
    private final Qr.Mode mode;
    private final PackF64 partsOfA;
    private final ScalesF64 scales;
    private final ReflectorsC128 reflectors;
    private final PackC128 q;

    /** The rows of A that are returned: R, or in raw mode R over the reflectors. */
    private final PackC128 r;

    /** The reflectors' vectors below the diagonal, and their place in raw mode, both as upper triangles. */
    private final PackC128 tails;

    private final PackC128 placeOfTails;
    private final PackingF64 input;
    private final PackingF64 outputOfR;
    private final PackingF64 outputOfQOrTau;
    private final FiniteCheckF64 finite;

    /** Allocates the scratch space. */
    public QrKernelC128(Qr qr, Problem problem) {
        Shape shape = problem.shape();
        mode = qr.mode();
        int inner = mode == Qr.Mode.COMPLETE || mode == Qr.Mode.RAW ? shape.rows() : shape.min();
        PackC128 a = PackC128.tiled(shape.rows(), shape.cols());
        partsOfA = a.stacked();
        scales = ScalesF64.perColumn(shape.cols());
        reflectors = new ReflectorsC128(a);
        q = PackC128.tiled(formsQ() ? shape.rows() : 0, inner);
        r = a.block(0, 0, inner, shape.cols());
        int tailCount = Math.min(shape.rows() - 1, shape.cols());
        tails = reflectors.vectors().block(1, 0, shape.rows() - 1, tailCount).transposed();
        placeOfTails = a.block(1, 0, shape.rows() - 1, tailCount).transposed();
        input = a.packing();
        outputOfR = r.packing();
        outputOfQOrTau = (formsQ() ? q : reflectors.tau()).packing();
        finite = new FiniteCheckF64(r.stacked());
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        input.pack(arguments.get(0), first, count);
        scales.measure(partsOfA);
        scales.divide(partsOfA, partsOfA);
        reflectors.factor();
        if (formsQ()) {
            q.setIdentity();
            reflectors.accumulate(q);
            outputOfQOrTau.unpack(result.get(0), first, count);
        }
        if (mode == Qr.Mode.RAW) {
            placeOfTails.copyUpper(tails);
            outputOfQOrTau.unpack(result.get(1), first, count);
        } else {
            r.setZeroBelowDiagonal();
        }
        scales.multiplyUpper(r.re());
        scales.multiplyUpper(r.im());
        outputOfR.unpack(result.get(formsQ() ? 1 : 0), first, count);
        if (!scales.allOne()) {
            finite.scan();
        }
        for (int lane = 0; lane < count; lane++) {
            if (scales.allOne() || finite.passed(lane)) {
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
