package dev.sheaf.kernels.cpu.internal.lanes.solve;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.Problem;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ColumnSumsF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.FiniteCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackC128;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.RangeCheckF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ReferringKernelF64;
import java.util.List;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;

/**
 * Complex {@link TridiagonalSolve} on lanes, by elimination with scaled partial pivoting. A row of the work holds an equation's three
 * coefficients, from the first that is not zero, and then its sides.
 */
public final class TridiagonalKernelC128 extends ReferringKernelF64 {
    private static final int BANDS = 3;

    private final int order;

    /** With two rows of zeros after the last, as unknowns for it to meet. */
    private final PackC128 work;

    private final PackingF64[] inputs;

    /** The first equation as it comes, and where it belongs, since it has nothing before its diagonal. */
    private final PackC128 firstAsGiven;

    private final PackC128 firstInPlace;
    private final PackC128 pastFirst;
    private final PackC128 pastLast;
    private final PackC128 reciprocals;
    private final PackF64 rowSizes;
    private final RangeCheckF64 rows;
    private final RangeCheckF64 pivots;
    private final ColumnSumsF64 sides;
    private final FiniteCheckF64 finite;

    /** Allocates the scratch space. */
    public TridiagonalKernelC128(Problem problem) {
        super(problem);
        List<Shape> shapes = problem.shapes();
        order = shapes.get(1).rows();
        int below = shapes.get(0).rows();
        work = PackC128.tiled(order + 2, BANDS + shapes.get(3).cols());
        PackC128 x = work.block(0, BANDS, order, shapes.get(3).cols());
        inputs = new PackingF64[] {
            work.block(order - below, 0, below, 1).packing(),
            work.block(0, 1, order, 1).packing(),
            work.block(0, 2, shapes.get(2).rows(), 1).packing(),
            x.packing()
        };
        firstAsGiven = work.block(0, 1, 1, 2);
        firstInPlace = work.block(0, 0, 1, 2);
        pastFirst = work.block(0, 2, 1, 1);
        pastLast = work.block(order - 1, 2, 1, 1);
        reciprocals = PackC128.dense(order, 1);
        rowSizes = PackF64.dense(order, 1);
        rows = RangeCheckF64.moderate(rowSizes);
        pivots = RangeCheckF64.moderate(work.block(0, 0, order, 1));
        sides = new ColumnSumsF64(x.stacked());
        finite = new FiniteCheckF64(x.stacked());
    }

    @Override
    protected void runPack(List<Batch> arguments, Result result, int first, int count) {
        for (int i = 0; i < inputs.length; i++) {
            inputs[i].pack(arguments.get(i), first, count);
        }
        pastLast.setZero();
        firstInPlace.copy(firstAsGiven);
        pastFirst.setZero();
        sides.checkRange();
        for (int row = 0; row < order; row++) {
            balance(row);
        }
        rows.scan();
        for (int row = 0; row < order - 1; row++) {
            bringUpLarger(row);
            invertPivot(row);
            eliminateBelow(row);
        }
        invertPivot(order - 1);
        for (int col = BANDS; col < work.cols(); col++) {
            substitute(col);
        }
        pivots.scan();
        finite.scan();
        inputs[BANDS].unpack(result.get(0), first, count);
        for (int lane = 0; lane < count; lane++) {
            if (rows.passed(lane) && pivots.passed(lane) && sides.areModerate(lane) && finite.passed(lane)) {
                result.setStatus(first + lane, Status.OK);
            } else {
                refer(arguments, result, first + lane);
            }
        }
    }

    /** Divides an equation by a power of two near the size of its coefficients. */
    private void balance(int row) {
        double[] data = work.data();
        int imag = work.imagStep();
        int start = work.at(row, 0);
        DoubleVector size = zero(LANES);
        for (int at = start, end = work.at(row, BANDS); at != end; at += work.colStep()) {
            size = fromArray(LANES, data, at)
                    .abs()
                    .add(fromArray(LANES, data, at + imag).abs())
                    .add(size);
        }
        size.intoArray(rowSizes.data(), rowSizes.at(row, 0));
        IntVector field = broadcast(LANES, Double.POSITIVE_INFINITY).reinterpretAsInts();
        DoubleVector scale =
                broadcast(LANES, 1).div(size.reinterpretAsInts().and(field).reinterpretAsDoubles());
        for (int at = start, end = work.at(row, work.cols()); at != end; at += work.colStep()) {
            fromArray(LANES, data, at).mul(scale).intoArray(data, at);
            fromArray(LANES, data, at + imag).mul(scale).intoArray(data, at + imag);
        }
    }

    private void bringUpLarger(int row) {
        double[] data = work.data();
        int imag = work.imagStep();
        int down = work.rowStep();
        int start = work.at(row, 0);
        DoubleVector own = fromArray(LANES, data, start)
                .abs()
                .add(fromArray(LANES, data, start + imag).abs());
        DoubleVector rival = fromArray(LANES, data, start + down)
                .abs()
                .add(fromArray(LANES, data, start + down + imag).abs());
        for (int at = start, end = work.at(row, work.cols()); at != end; at += work.colStep()) {
            DoubleVector upperRe = fromArray(LANES, data, at);
            DoubleVector upperIm = fromArray(LANES, data, at + imag);
            DoubleVector lowerRe = fromArray(LANES, data, at + down);
            DoubleVector lowerIm = fromArray(LANES, data, at + down + imag);
            upperRe.blend(lowerRe, own.lt(rival)).intoArray(data, at);
            upperIm.blend(lowerIm, own.lt(rival)).intoArray(data, at + imag);
            lowerRe.blend(upperRe, own.lt(rival)).intoArray(data, at + down);
            lowerIm.blend(upperIm, own.lt(rival)).intoArray(data, at + down + imag);
        }
    }

    private void invertPivot(int row) {
        DoubleVector re = fromArray(LANES, work.data(), work.at(row, 0));
        DoubleVector im = fromArray(LANES, work.data(), work.im().at(row, 0));
        DoubleVector square = re.fma(re, im.mul(im));
        re.div(square).intoArray(reciprocals.data(), reciprocals.at(row, 0));
        im.neg().div(square).intoArray(reciprocals.data(), reciprocals.im().at(row, 0));
    }

    /** The next equation loses its first coefficient, and the other two move up. */
    private void eliminateBelow(int row) {
        double[] data = work.data();
        int imag = work.imagStep();
        int down = work.rowStep();
        int next = work.at(row + 1, 0);
        DoubleVector overRe = fromArray(LANES, reciprocals.data(), reciprocals.at(row, 0));
        DoubleVector overIm =
                fromArray(LANES, reciprocals.data(), reciprocals.im().at(row, 0));
        DoubleVector re = fromArray(LANES, data, next);
        DoubleVector im = fromArray(LANES, data, next + imag);
        DoubleVector minusRe = im.mul(overIm).sub(re.mul(overRe));
        DoubleVector plusIm = re.fma(overIm, im.mul(overRe));
        DoubleVector minusIm = plusIm.neg();
        for (int at = next + WIDTH, end = work.at(row + 1, work.cols()); at != end; at += work.colStep()) {
            DoubleVector x = fromArray(LANES, data, at - down);
            DoubleVector y = fromArray(LANES, data, at - down + imag);
            int out = at < next + BANDS * WIDTH ? at - WIDTH : at;
            minusRe.fma(x, plusIm.fma(y, fromArray(LANES, data, at))).intoArray(data, out);
            minusRe.fma(y, minusIm.fma(x, fromArray(LANES, data, at + imag))).intoArray(data, out + imag);
        }
        zero(LANES).intoArray(data, next + 2 * WIDTH);
        zero(LANES).intoArray(data, next + 2 * WIDTH + imag);
    }

    private void substitute(int col) {
        double[] data = work.data();
        int imag = work.imagStep();
        int down = work.rowStep();
        for (int row = order - 1; row >= 0; row--) {
            int at = work.at(row, col);
            int second = work.at(row, 1);
            DoubleVector pRe = fromArray(LANES, data, second);
            DoubleVector pIm = fromArray(LANES, data, second + imag);
            DoubleVector qRe = fromArray(LANES, data, second + WIDTH);
            DoubleVector qIm = fromArray(LANES, data, second + WIDTH + imag);
            DoubleVector xRe = fromArray(LANES, data, at + down);
            DoubleVector xIm = fromArray(LANES, data, at + down + imag);
            DoubleVector yRe = fromArray(LANES, data, at + 2 * down);
            DoubleVector yIm = fromArray(LANES, data, at + 2 * down + imag);
            DoubleVector re =
                    pIm.fma(xIm, qIm.fma(yIm, fromArray(LANES, data, at))).sub(pRe.fma(xRe, qRe.mul(yRe)));
            DoubleVector im =
                    fromArray(LANES, data, at + imag).sub(pRe.fma(xIm, pIm.fma(xRe, qRe.fma(yIm, qIm.mul(yRe)))));
            DoubleVector overRe = fromArray(LANES, reciprocals.data(), reciprocals.at(row, 0));
            DoubleVector overIm =
                    fromArray(LANES, reciprocals.data(), reciprocals.im().at(row, 0));
            re.mul(overRe).sub(im.mul(overIm)).intoArray(data, at);
            re.fma(overIm, im.mul(overRe)).intoArray(data, at + imag);
        }
    }
}
