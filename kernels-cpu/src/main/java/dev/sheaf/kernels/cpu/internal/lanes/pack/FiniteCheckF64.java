package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.LANES;
import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;

/** Finds the lanes of a row-major pack that hold NaN or an infinity. */
public final class FiniteCheckF64 {
    private final double[] marks = new double[WIDTH];

    /** Looks at every entry. x - x is +0 for a finite x and NaN otherwise, and an OR of the bits keeps any NaN. */
    public void scan(PackF64 a) {
        double[] data = a.data();
        LongVector bits = zero(LANES).reinterpretAsLongs();
        for (int at = 0, step = a.colStep(); at < data.length; at += step) {
            DoubleVector x = fromArray(LANES, data, at);
            bits = x.sub(x).reinterpretAsLongs().or(bits);
        }
        bits.reinterpretAsDoubles().intoArray(marks, 0);
    }

    /** Whether the last scan found only finite numbers in a lane. */
    public boolean passed(int lane) {
        return marks[lane] == 0;
    }
}
