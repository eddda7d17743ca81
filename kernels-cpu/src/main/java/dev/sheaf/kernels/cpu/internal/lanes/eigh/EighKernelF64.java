package dev.sheaf.kernels.cpu.internal.lanes.eigh;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.cpu.internal.lanes.pack.CopiesF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ScalesF64;
import dev.sheaf.kernels.cpu.internal.lanes.svd.SignedColumnsF64;
import dev.sheaf.kernels.ops.Eigh;
import java.util.List;

/** {@link Eigh} on lanes. The values have the same bits with and without vectors. */
public final class EighKernelF64 extends PackKernelF64 {
    private static final int V = 1;

    private final PackF64 a;
    private final PackF64 transposed;
    private final PackingF64 input;
    private final ScalesF64 scale;
    private final TridiagonalisationF64 reduction;
    private final SpectrumF64 spectrum;

    /** The eigenvectors as rows. It is empty when none are asked for. */
    private final PackF64 vt;

    private final SignedColumnsF64 vectors;

    /** Allocates the scratch space. */
    public EighKernelF64(Eigh operation, Problem problem) {
        int order = problem.shape().rows();
        int wanted = operation.vectors() ? order : 0;
        a = PackF64.tiled(order, order);
        transposed = a.transposed();
        input = new PackingF64(operation.lower() ? a : transposed);
        scale = ScalesF64.uniform(order);
        vt = PackF64.tiled(wanted, wanted);
        reduction = new TridiagonalisationF64(a, vt);
        spectrum = new SpectrumF64(operation, order);
        vectors = new SignedColumnsF64(vt.transposed(), spectrum.ranking());
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        boolean wanted = vt.rows() > 0;
        input.pack(arguments.get(0), first, count);
        CopiesF64.upper(transposed, a);
        scale.measure(a);
        scale.divide(a, a);
        reduction.reduce();
        if (wanted) {
            reduction.formTranspose();
        }
        spectrum.find(transposed, vt);
        if (wanted) {
            vectors.makeLeadingEntriesPositive();
            vectors.writeAsColumns(result.get(V), first, count);
        }
        spectrum.report(scale, result, first, count);
    }
}
