package dev.sheaf.kernels.cpu.internal.lanes.pack;

import static dev.sheaf.kernels.cpu.internal.lanes.pack.LanesF64.WIDTH;

import dev.sheaf.kernels.Batch;
import java.util.Arrays;

/**
 * Moves matrices between a batch and a pack of any layout.
 *
 * <p>Plain loads and stores do it in fewer instructions than shuffles, whose indices JDK 17 checks at every use, and
 * they are fast before the JIT has finished.
 */
public final class PackingF64 {
    private final double[] data;

    /** Where each entry lies in the pack, in row-major order. */
    private final int[] places;

    /** The way in and out of one pack. */
    public PackingF64(PackF64 pack) {
        data = pack.data();
        places = new int[pack.rows() * pack.cols()];
        for (int entry = 0; entry < places.length; entry++) {
            places[entry] = pack.at(entry / pack.cols(), entry % pack.cols());
        }
    }

    /** Puts {@code count} matrices, from {@code first} on, in the first lanes, and zeros in the rest. */
    public void pack(Batch batch, int first, int count) {
        double[] source = batch.doubles();
        int lane = 0;
        for (; lane + 4 <= count; lane += 4) {
            packFour(source, (first + lane) * places.length, lane);
        }
        for (; lane < count; lane++) {
            packOne(source, (first + lane) * places.length, lane);
        }
        if (count < WIDTH) {
            for (int place : places) {
                Arrays.fill(data, place + count, place + WIDTH, 0);
            }
        }
    }

    /** Writes the first {@code count} lanes to the matrices from {@code first} on. */
    public void unpack(Batch batch, int first, int count) {
        double[] target = batch.doubles();
        int lane = 0;
        for (; lane + 4 <= count; lane += 4) {
            unpackFour(lane, target, (first + lane) * places.length);
        }
        for (; lane < count; lane++) {
            unpackOne(lane, target, (first + lane) * places.length);
        }
    }

    private void packFour(double[] source, int start, int lane) {
        int size = places.length;
        for (int entry = 0; entry < size; entry++) {
            int at = places[entry] + lane;
            data[at] = source[start + entry];
            data[at + 3] = source[start + 3 * size + entry];
            data[at + 1] = source[start + size + entry];
            data[at + 2] = source[start + 2 * size + entry];
        }
    }

    private void unpackFour(int lane, double[] target, int start) {
        int size = places.length;
        for (int entry = 0; entry < size; entry++) {
            int at = places[entry] + lane;
            target[start + entry] = data[at];
            target[start + 3 * size + entry] = data[at + 3];
            target[start + size + entry] = data[at + 1];
            target[start + 2 * size + entry] = data[at + 2];
        }
    }

    private void packOne(double[] source, int start, int lane) {
        for (int entry = 0; entry < places.length; entry++) {
            data[places[entry] + lane] = source[start + entry];
        }
    }

    private void unpackOne(int lane, double[] target, int start) {
        for (int entry = 0; entry < places.length; entry++) {
            target[start + entry] = data[places[entry] + lane];
        }
    }
}
