package dev.sheaf.kernels.cpu.internal.lanes.solve;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ColumnSumsF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.FiniteCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ReferringKernelF64;
import dev.sheaf.kernels.ops.TridiagonalSolve;
import java.util.List;

/** {@link TridiagonalSolve} on lanes. Unperturbed, a zero pivot makes X infinite or NaN, and so the matrix hard. */
public final class TridiagonalKernelF64 extends ReferringKernelF64 {
    private final PackingF64[] inputsOfBands;

    /** The places of dl[0] and du[n - 1]. */
    private final PackF64 corners;

    private final BandEliminationF64 elimination;
    private final BackSubstitutionF64 substitution;

    /** B, and then X. */
    private final PackF64 x;

    private final PackingF64 packing;
    private final ColumnSumsF64 sides;
    private final FiniteCheckF64 finite;

    /** Allocates the scratch space. */
    public TridiagonalKernelF64(TridiagonalSolve operation, Problem problem) {
        super(problem);
        List<Shape> shapes = problem.shapes();
        int order = shapes.get(1).rows();
        int below = shapes.get(0).rows();
        PackF64 bands = PackF64.dense(order, 3);
        inputsOfBands = new PackingF64[] {
            new PackingF64(bands.block(order - below, 0, below, 1)),
            new PackingF64(bands.block(0, 1, order, 1)),
            new PackingF64(bands.block(0, 2, shapes.get(2).rows(), 1))
        };
        corners = new PackF64(bands.data(), 0, 2, 1, bands.at(order - 1, 2), WIDTH);
        x = PackF64.tiled(order, shapes.get(3).cols());
        elimination = new BandEliminationF64(bands, x);
        substitution = new BackSubstitutionF64(bands, elimination.u(), x, operation.perturbSingular());
        packing = new PackingF64(x);
        sides = new ColumnSumsF64(x);
        finite = new FiniteCheckF64(x);
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        for (int band = 0; band < inputsOfBands.length; band++) {
            inputsOfBands[band].pack(arguments.get(band), first, count);
        }
        corners.setZero();
        packing.pack(arguments.get(3), first, count);
        sides.checkRange();
        elimination.run();
        substitution.run(count);
        finite.scan();
        packing.unpack(result.get(0), first, count);
        for (int lane = 0; lane < count; lane++) {
            if (elimination.hasModerateRows(lane) && sides.areModerate(lane) && finite.passed(lane)) {
                result.setStatus(first + lane, Status.OK);
            } else {
                refer(arguments, result, first + lane);
            }
        }
    }
}
