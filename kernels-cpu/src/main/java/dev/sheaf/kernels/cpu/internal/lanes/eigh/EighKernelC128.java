package dev.sheaf.kernels.cpu.internal.lanes.eigh;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.cpu.internal.lanes.pack.CopiesF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ScalesF64;
import dev.sheaf.kernels.cpu.internal.lanes.svd.PhasesC128;
import dev.sheaf.kernels.ops.Eigh;
import java.util.List;

/**
 * Complex {@link Eigh} on lanes. Reflectors take the matrix to a real tridiagonal one, and its real eigenvectors back. The
 * upper triangle is read as the lower one of the transpose, whose eigenvectors are the conjugates.
 */
public final class EighKernelC128 extends PackKernelF64 {
    private static final int V = 1;
    private static final PackF64 ZERO = PackF64.dense(1, 1);

    private final boolean lower;
    private final PackF64 partsOfA;
    private final PackC128 transposed;
    private final PackF64 imaginaryDiagonal;
    private final PackingF64 input;
    private final ScalesF64 scale;
    private final TridiagonalisationC128 reduction;
    private final SpectrumF64 spectrum;

    /** The real eigenvectors, as rows and as columns. They are empty when no vector is kept. */
    private final PackF64 zt;

    private final PackF64 z;
    private final PackC128 v;
    private final PackC128 trailingV;
    private final PhasesC128 phases = new PhasesC128();
    private final PackingF64 output;

    /** Allocates the scratch space. */
    public EighKernelC128(Eigh operation, Problem problem) {
        int order = problem.shape().rows();
        int kept = operation.vectors() ? Math.min(operation.top(), order) : 0;
        lower = operation.lower();
        PackC128 a = PackC128.tiled(order, order);
        partsOfA = a.stacked();
        transposed = a.transposed();
        imaginaryDiagonal = a.im().diagonal();
        input = (lower ? a : transposed).packing();
        scale = ScalesF64.uniform(order);
        reduction = new TridiagonalisationC128(a);
        spectrum = new SpectrumF64(operation, order);
        zt = kept > 0 ? PackF64.tiled(order, order) : PackF64.tiled(0, 0);
        z = zt.transposed();
        v = PackC128.tiled(order, kept);
        trailingV = v.block(1, 0, order - 1, kept);
        output = v.packing();
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        input.pack(arguments.get(0), first, count);
        transposed.setZeroBelowDiagonal();
        // These parts count as zero, unless they are not finite.
        CopiesF64.scaled(imaginaryDiagonal, ZERO, imaginaryDiagonal);
        scale.measure(partsOfA);
        scale.divide(partsOfA, partsOfA);
        reduction.reduce();
        zt.setIdentity();
        spectrum.find(transposed.re(), zt);
        if (v.cols() > 0) {
            makeVectors(count);
            output.unpack(result.get(V), first, count);
        }
        spectrum.report(scale, result, first, count);
    }

    private void makeVectors(int count) {
        v.setIdentity();
        spectrum.ranking().sortColumns(z, v.re(), count);
        reduction.reflectors().multiply(trailingV);
        if (!lower) {
            v.conjugate();
        }
        phases.normalise(v);
    }
}
