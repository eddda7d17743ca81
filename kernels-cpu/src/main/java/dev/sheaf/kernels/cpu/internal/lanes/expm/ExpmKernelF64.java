package dev.sheaf.kernels.cpu.internal.lanes.expm;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.LanesTuning;
import dev.sheaf.kernels.cpu.internal.lanes.lu.EliminationF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ColumnSumsF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.CopiesF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ReferringKernelF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.TriangleF64;
import dev.sheaf.kernels.cpu.internal.lanes.product.PackMultiplierF64;
import dev.sheaf.kernels.cpu.internal.lapack.expm.Pade;
import dev.sheaf.kernels.ops.Expm;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jdk.incubator.vector.DoubleVector;

/**
 * {@link Expm} on lanes, by scaling and squaring with a {@link Pade} approximant. Each lane is halved by its own norm, and sits out
 * the squarings that only its neighbours need. A large norm goes to LAPACK, which takes care to halve no more than it must.
 */
public final class ExpmKernelF64 extends ReferringKernelF64 {
    /**
     * Below 2 ln 2, V - U is within 1 of the identity, and so diagonally dominant by columns. It then needs no pivoting, which also
     * keeps the zeros of a triangle.
     */
    private static final double REACH = (double) 4 / 3;

    private final PackF64 a;
    /** A^2, A^4, A^6 and A^8. */
    private final PackF64[] evenPowers;
    /** U / A, and later the square of X. */
    private final PackF64 spare;
    /** U, and then the approximant and its squares. */
    private final PackF64 x;

    private final PackF64 v;

    private final PackingF64 input;
    private final PackingF64 output;
    private final ColumnSumsF64 norms;
    private final EliminationF64 elimination;
    private final TriangleF64 lower;
    private final TriangleF64 upper;

    private final double[] coefficients = new double[Pade.DEGREE + 1];
    private final double[] halvings = new double[WIDTH];
    private final boolean[] hard = new boolean[WIDTH];
    /** Each lane's 2^-halvings, for every column. */
    private final PackF64 scales = new PackF64(new double[WIDTH], 0, 1, 1, 0, 0);

    private int fewestHalvings;
    private int mostHalvings;

    /** Allocates the scratch space. */
    public ExpmKernelF64(Problem problem) {
        super(problem);
        int order = problem.shape().rows();
        Supplier<PackF64> square = () -> PackF64.tiled(order, order);
        a = square.get();
        evenPowers = Stream.generate(square).limit(Pade.DEGREE / 2).toArray(PackF64[]::new);
        // Each takes the place of a power that has been used, so that an 8x8 problem stays in the L1 cache.
        x = evenPowers[0];
        v = evenPowers[1];
        spare = evenPowers[2];
        input = new PackingF64(a);
        output = new PackingF64(x);
        norms = new ColumnSumsF64(a);
        elimination = new EliminationF64(v, false);
        lower = new TriangleF64(v, true, true);
        upper = new TriangleF64(v, false, false);
        for (int power = 0; power <= Pade.DEGREE; power++) {
            coefficients[power] = (double) Pade.coefficient(power);
        }
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        input.pack(arguments.get(0), first, count);
        scale();
        approximate();
        square();
        output.unpack(result.get(0), first, count);
        for (int lane = 0; lane < count; lane++) {
            if (hard[lane]) {
                refer(arguments, result, first + lane);
            } else {
                result.setStatus(first + lane, Status.OK);
            }
        }
    }

    private void scale() {
        norms.findNorm();
        fewestHalvings = Integer.MAX_VALUE;
        mostHalvings = 0;
        for (int lane = 0; lane < WIDTH; lane++) {
            int needed = Math.max(0, Math.getExponent(norms.norm(lane) / REACH) + 1);
            hard[lane] = needed > LanesTuning.MAX_HALVINGS;
            int taken = hard[lane] ? 0 : needed;
            halvings[lane] = (double) taken;
            scales.set(0, 0, lane, 1 / (double) (1 << taken));
            fewestHalvings = Math.min(fewestHalvings, taken);
            mostHalvings = Math.max(mostHalvings, taken);
        }
        CopiesF64.scaled(a, scales, a);
    }

    /** While every lane needs them, squares go there and back with no copy. */
    private void square() {
        int done = 0;
        for (; done + 2 <= fewestHalvings; done += 2) {
            PackMultiplierF64.multiply(x, x, spare);
            PackMultiplierF64.multiply(spare, spare, x);
        }
        for (; done < mostHalvings; done++) {
            PackMultiplierF64.multiply(x, x, spare);
            for (int row = 0; row < x.rows(); row++) {
                keepSquare(row, done);
            }
        }
    }

    /** X = I + 2 (V - U)^-1 U. */
    private void approximate() {
        PackMultiplierF64.multiply(a, a, evenPowers[0]);
        for (int i = 1; i < evenPowers.length; i++) {
            PackMultiplierF64.multiply(evenPowers[i / 2], evenPowers[(i - 1) / 2], evenPowers[i]);
        }
        for (int row = 0; row < a.rows(); row++) {
            combinePowers(row);
        }
        addToDiagonal(v, coefficients[0]);
        addToDiagonal(spare, coefficients[1]);
        PackMultiplierF64.multiply(a, spare, x);
        for (int row = 0; row < a.rows(); row++) {
            formSystem(row);
        }
        elimination.factor();
        lower.solve(x);
        upper.solve(x);
        addToDiagonal(x, 1);
    }

    /** A row of V and of U / A, but for the identity's terms. All packs have the same steps. */
    private void combinePowers(int row) {
        for (int at = row * a.rowStep(), step = a.colStep(), end = at + a.cols() * step; at != end; at += step) {
            DoubleVector second = fromArray(LANES, evenPowers[0].data(), evenPowers[0].origin() + at);
            DoubleVector fourth = fromArray(LANES, evenPowers[1].data(), evenPowers[1].origin() + at);
            DoubleVector sixth = fromArray(LANES, evenPowers[2].data(), evenPowers[2].origin() + at);
            DoubleVector eighth = fromArray(LANES, evenPowers[3].data(), evenPowers[3].origin() + at);
            DoubleVector even = sixth.fma(broadcast(LANES, coefficients[6]), eighth.mul(coefficients[8]));
            DoubleVector odd = sixth.fma(broadcast(LANES, coefficients[7]), eighth.mul(coefficients[9]));
            even = fourth.fma(broadcast(LANES, coefficients[4]), even);
            odd = fourth.fma(broadcast(LANES, coefficients[5]), odd);
            second.fma(broadcast(LANES, coefficients[2]), even).intoArray(v.data(), v.origin() + at);
            second.fma(broadcast(LANES, coefficients[3]), odd).intoArray(spare.data(), spare.origin() + at);
        }
    }

    /** A row of V - U and of 2 U. */
    private void formSystem(int row) {
        for (int at = row * a.rowStep(), step = a.colStep(), end = at + a.cols() * step; at != end; at += step) {
            DoubleVector u = fromArray(LANES, x.data(), x.origin() + at);
            fromArray(LANES, v.data(), v.origin() + at).sub(u).intoArray(v.data(), v.origin() + at);
            u.add(u).intoArray(x.data(), x.origin() + at);
        }
    }

    private void keepSquare(int row, int done) {
        DoubleVector left = fromArray(LANES, halvings, 0).sub((double) done);
        for (int at = row * a.rowStep(), step = a.colStep(), end = at + a.cols() * step; at != end; at += step) {
            DoubleVector old = fromArray(LANES, x.data(), x.origin() + at);
            DoubleVector squared = fromArray(LANES, spare.data(), spare.origin() + at);
            squared.blend(old, left.lt(1)).intoArray(x.data(), x.origin() + at);
        }
    }

    private static void addToDiagonal(PackF64 pack, double term) {
        for (int at = pack.origin(), step = pack.rowStep() + pack.colStep(), end = at + pack.rows() * step;
                at != end;
                at += step) {
            fromArray(LANES, pack.data(), at).add(term).intoArray(pack.data(), at);
        }
    }
}
