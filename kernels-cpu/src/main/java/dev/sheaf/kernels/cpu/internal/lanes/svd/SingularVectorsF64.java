package dev.sheaf.kernels.cpu.internal.lanes.svd;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.cpu.internal.lanes.pack.PackF64;
import jdk.incubator.vector.DoubleVector;

/** Puts singular vectors in their final order and signs. */
final class SingularVectorsF64 {
    private final PackF64 values;
    private final SignedColumnsF64 u;
    private final SignedColumnsF64 v;

    /** The first columns of U and V belong to the values of {@code svd}. One of the two may have more. */
    SingularVectorsF64(SquareSvdF64 svd, PackF64 u, PackF64 v) {
        values = svd.values();
        this.u = new SignedColumnsF64(u, svd.ranking());
        this.v = new SignedColumnsF64(v, svd.ranking());
    }

    /** Writes as many vectors as the outputs have room for. */
    void write(Batch us, Batch vhs, int first, int count) {
        v.makeLeadingEntriesPositive();
        makeValuesPositive();
        u.writeAsColumns(us, first, count);
        v.writeAsRows(vhs, first, count);
    }

    /** A column of U takes the signs of its value and of its column of V. */
    private void makeValuesPositive() {
        for (int in = values.at(0, 0), end = values.at(values.rows(), 0), at = 0;
                in != end;
                in += values.rowStep(), at += WIDTH) {
            DoubleVector sign = fromArray(LANES, v.signs, at);
            sign.blend(sign.neg(), fromArray(LANES, values.data(), in).lt(0)).intoArray(u.signs, at);
        }
    }
}
