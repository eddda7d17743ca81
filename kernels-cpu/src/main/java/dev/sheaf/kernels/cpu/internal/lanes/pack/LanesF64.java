package dev.sheaf.kernels.cpu.internal.lanes.pack;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The vector shape and the constants of one precision. The JIT needs both to be static and final. */
public final class LanesF64 {
    /** The widest vectors that the CPU has. */
    public static final VectorSpecies<Double> LANES = DoubleVector.SPECIES_PREFERRED;

    /** The number of lanes, and so of matrices in a pack. */
    public static final int WIDTH = LANES.length();

    /**
     * Hot loops take this many neighbouring entries of a row at a time. Their offsets are constants, so the JIT needs one
     * address and two bounds checks for all of them.
     */
    public static final int TILE = 4;

    /** The distance from 1 to the next number. */
    public static final double EPS = Math.ulp((double) 1);

    private LanesF64() {}
}
