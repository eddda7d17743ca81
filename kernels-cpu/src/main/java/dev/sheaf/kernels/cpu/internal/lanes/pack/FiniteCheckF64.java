package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;

/** Finds the lanes that hold NaN or an infinity. */
public final class FiniteCheckF64 {
    private final PackF64[] views;
    private final double[] marks = new double[WIDTH];

    /** A check of these entries. */
    public FiniteCheckF64(PackF64... views) {
        this.views = views;
    }

    /** Looks at every entry. x - x is +0 for a finite x and NaN otherwise, and an OR of the bits keeps any NaN. */
    public void scan() {
        zero(LANES).intoArray(marks, 0);
        for (PackF64 a : views) {
            for (int col = 0; col < a.cols(); col++) {
                IntVector bits = fromArray(LANES, marks, 0).reinterpretAsInts();
                for (int at = a.at(0, col), end = a.at(a.rows(), col), step = a.rowStep(); at != end; at += step) {
                    DoubleVector x = fromArray(LANES, a.data(), at);
                    bits = x.sub(x).reinterpretAsInts().or(bits);
                }
                bits.reinterpretAsDoubles().intoArray(marks, 0);
            }
        }
    }

    /** Whether the last scan found only finite numbers in a lane. */
    public boolean passed(int lane) {
        return marks[lane] == 0;
    }
}
