package dev.sheaf.kernels.cpu.internal.lanes.lstsq;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackingF64;
import dev.sheaf.kernels.cpu.internal.lanes.pack.ProductsF64;

/** The sums of squares of the columns of B - A X. */
final class ResidualsF64 {
    private final PackF64 b;
    private final Runnable subtraction;
    private final PackF64 sums;
    private final PackingF64 output;

    /** {@code subtraction} takes A X from B. A complex B comes with its parts stacked. */
    ResidualsF64(PackF64 b, Runnable subtraction) {
        this.b = b;
        this.subtraction = subtraction;
        sums = PackF64.dense(1, b.cols());
        output = new PackingF64(sums);
    }

    /** Overwrites B. */
    void write(Batch target, int first, int count) {
        subtraction.run();
        for (int col = 0; col < b.cols(); col++) {
            ProductsF64.sumSquares(b, b.rows(), col, sums);
        }
        double[] values = sums.data();
        for (int at = 0; at < values.length; at++) {
            // From finite A, B and X, only a sum that overflowed can be NaN.
            if (Double.isNaN(values[at])) {
                values[at] = Double.POSITIVE_INFINITY;
            }
        }
        output.unpack(target, first, count);
    }
}
