package dev.sheaf.kernels.cpu.internal.lanes.solve;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.cpu.internal.lanes.cholesky.CholeskyFactorC128;
import dev.sheaf.kernels.cpu.internal.lanes.lu.EliminationC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ColumnSumsF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.CopiesF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.TriangleC128;
import dev.sheaf.kernels.ops.Solve;
import jdk.incubator.vector.DoubleVector;
import org.jspecify.annotations.Nullable;

/**
 * As {@link SquareFactorsF64}, for a complex matrix. Either factorisation leaves both its triangles in place of A. The
 * real steps find the scales and the norms, from a pack of the entries' sizes.
 */
final class SquareFactorsC128 {
    private final boolean estimates;
    private final PackC128 a;
    private final PackingF64 input;
    private final PackF64 sizes;
    private final EquilibrationF64 equilibration;
    private final EliminationC128 elimination;
    private final GrowthCheckF64 growth;

    /** Null for a general matrix. */
    private final @Nullable CholeskyFactorC128 cholesky;

    private final TriangleC128 lower;
    private final TriangleC128 reversedUpper;
    private final PackC128 inverse;
    private final PackC128 reversedInverse;
    private final PackF64 transposedSizes;
    private final PackF64 diagonalSizes;
    private final PackF64 realDiagonal;
    private final ColumnSumsF64 sumsOfA;
    private final ColumnSumsF64 sumsOfInverse;
    private final VerdictF64 verdict;

    SquareFactorsC128(Solve options, int order) {
        boolean definite = options.assume() == Solve.Assume.POSITIVE_DEFINITE;
        estimates = options.estimateCondition();
        a = PackC128.tiled(order, order);
        input = a.packing();
        sizes = PackF64.tiled(order, order);
        equilibration = new EquilibrationF64(definite ? a.re() : sizes, a);
        elimination = new EliminationC128(a, true);
        growth = new GrowthCheckF64(a.re(), a.im());
        cholesky = definite ? new CholeskyFactorC128(a.transposed()) : null;
        lower = new TriangleC128(a, !definite);
        reversedUpper = new TriangleC128(a.reversed(), false);
        inverse = PackC128.tiled(estimates ? order : 0, order);
        reversedInverse = inverse.reversed();
        transposedSizes = sizes.transposed();
        diagonalSizes = sizes.diagonal();
        realDiagonal = a.re().diagonal();
        sumsOfA = new ColumnSumsF64(sizes);
        sumsOfInverse = new ColumnSumsF64(sizes);
        verdict = new VerdictF64(estimates, equilibration, elimination, growth, cholesky, sumsOfA, sumsOfInverse);
    }

    /** The diagonal of U. */
    PackC128 pivots() {
        return a.diagonal();
    }

    VerdictF64 verdict() {
        return verdict;
    }

    /** Factors a pack of a batch, and finds its condition if that is asked for. */
    void factor(Batch batch, int first, int count) {
        input.pack(batch, first, count);
        if (cholesky == null) {
            addMagnitudesOfParts();
            equilibration.balance();
            measure();
            elimination.factor();
            growth.scan();
        } else {
            equilibration.balanceDiagonal();
            measure();
            cholesky.factor(count);
        }
        lower.invertDiagonal();
        reversedUpper.invertDiagonal();
        if (estimates) {
            measureInverse();
        }
    }

    /** Overwrites the tiled pack B with A^-1 B. {@code reversed} is its view. */
    void solve(PackC128 b, PackC128 reversed) {
        equilibration.scaleSides(b.re());
        equilibration.scaleSides(b.im());
        if (cholesky == null) {
            elimination.permute(b);
        }
        lower.solve(b);
        reversedUpper.solve(reversed);
        equilibration.unscaleSolution(b.re());
        equilibration.unscaleSolution(b.im());
    }

    private void measure() {
        if (estimates) {
            findModuli(a);
            if (cholesky != null) {
                CopiesF64.upper(transposedSizes, sizes);
                CopiesF64.copy(realDiagonal, diagonalSizes);
            }
            sumsOfA.findNorm();
        }
    }

    /** The row swaps only reorder the columns of the inverse, which leaves its norm alone. */
    private void measureInverse() {
        inverse.setIdentity();
        lower.solve(inverse);
        reversedUpper.solve(reversedInverse);
        findModuli(inverse);
        sumsOfInverse.findNorm();
    }

    /** |re| + |im| is near enough for a scale, and needs no squares of entries that are not yet scaled. */
    private void addMagnitudesOfParts() {
        double[] data = a.data();
        int imag = a.imagStep();
        for (int row = 0; row < a.rows(); row++) {
            for (int at = a.at(row, 0), end = a.at(row, a.cols()), out = sizes.at(row, 0), step = a.colStep();
                    at != end;
                    at += step, out += step) {
                fromArray(LANES, data, at)
                        .abs()
                        .add(fromArray(LANES, data, at + imag).abs())
                        .intoArray(sizes.data(), out);
            }
        }
    }

    private void findModuli(PackC128 x) {
        double[] data = x.data();
        int imag = x.imagStep();
        for (int row = 0; row < x.rows(); row++) {
            for (int at = x.at(row, 0), end = x.at(row, x.cols()), out = sizes.at(row, 0), step = x.colStep();
                    at != end;
                    at += step, out += step) {
                DoubleVector re = fromArray(LANES, data, at);
                DoubleVector im = fromArray(LANES, data, at + imag);
                re.fma(re, im.mul(im)).sqrt().intoArray(sizes.data(), out);
            }
        }
    }
}
