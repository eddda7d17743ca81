package dev.sheaf.kernels.cpu.internal.lapack.memory;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.bytedeco.javacpp.Pointer;

/**
 * The native memory of one kernel, zeroed, and freed all at once. It calls calloc itself, because JavaCPP's allocator
 * refuses to go on once the whole process has grown to a few times the heap.
 */
public final class Arena {
    /** OpenBLAS peels loops by address, so an operand's alignment decides the order of its sums. */
    private static final int ALIGNMENT = 64;

    private final ElementType type;
    private final List<Pointer> allocations = new ArrayList<>();

    private final Map<ElementType, Tile> tiles = new EnumMap<>(ElementType.class);

    public Arena(ElementType type) {
        this.type = type;
    }

    /** The element type of the problem. */
    public ElementType type() {
        return type;
    }

    /** A matrix of the problem's element type. */
    public Matrix matrix(int rows, int cols) {
        return matrix(type, rows, cols);
    }

    public Matrix matrix(Shape shape) {
        return matrix(shape.rows(), shape.cols());
    }

    /** A real column of the problem's precision. */
    public Matrix reals(int length) {
        return matrix(type.real(), length, 1);
    }

    public Indices indices(int length) {
        return new Indices(allocate(ElementType.I32, length), length);
    }

    /** Room that only LAPACK reads. */
    public Pointer allocate(ElementType element, long length) {
        long bytes = Math.max(1, length) * element.bytes();
        Pointer allocation = Pointer.calloc(bytes + ALIGNMENT, 1);
        if (Pointer.isNull(allocation)) {
            throw new OutOfMemoryError("cannot allocate " + bytes + " bytes of native memory for LAPACK");
        }
        allocations.add(allocation);
        return new Span((allocation.address() + ALIGNMENT - 1) & -ALIGNMENT, bytes);
    }

    public void free() {
        allocations.forEach(Pointer::free);
        allocations.clear();
    }

    private Matrix matrix(ElementType element, int rows, int cols) {
        long size = (long) rows * cols;
        if (size > Integer.MAX_VALUE / element.bytes()) {
            throw new IllegalArgumentException(
                    "a " + rows + "x" + cols + " " + element + " matrix is over the LAPACK backend's limit of 2 GiB");
        }
        return new Matrix(element, allocate(element, size), tiles.computeIfAbsent(element, Tile::new), rows, cols);
    }

    /** Memory that belongs to an arena. */
    static final class Span extends Pointer {
        Span(long start, long bytes) {
            address = start;
            limit = bytes;
            capacity = bytes;
        }
    }
}
