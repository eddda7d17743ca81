package dev.sheaf.spark.internal.aggregate;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Shape;
import dev.sheaf.spark.internal.value.BatchDims;
import dev.sheaf.spark.internal.value.SizeLimit;
import dev.sheaf.spark.internal.value.Stack;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A group's values, each with its sort key, in the order of their arrival and within the size limit. */
public final class CollectionState implements State<CollectionState.Keyed, CollectionState> {
    private final ElementType type;
    private final Extent extent;
    private final SizeLimit limit;
    private int count;
    /** For each value: the length of its key, the key, and its entries. One buffer costs no object per row. */
    private ByteBuffer records = Buffers.allocate(0);

    /** A value, and its key as {@link SortKeys#encode} gives it. */
    public record Keyed(byte[] key, Stack value) {}

    /** For values like {@code first}. */
    public CollectionState(Stack first, SizeLimit limit) {
        this(first.type(), Extent.of(first), limit);
    }

    private CollectionState(ElementType type, Extent extent, SizeLimit limit) {
        this.type = type;
        this.extent = extent;
        this.limit = limit;
    }

    public static CollectionState read(ElementType type, SizeLimit limit, ByteBuffer in) {
        CollectionState state = new CollectionState(type, Extent.read(in), limit);
        state.count = in.getInt();
        state.records = Buffers.allocate(in.remaining()).put(in);
        return state;
    }

    @Override
    public void write(ByteBuffer out) {
        extent.write(out);
        out.putInt(count).put(records.array(), 0, records.position());
    }

    @Override
    public int bytes() {
        return extent.bytes() + Integer.BYTES + records.position();
    }

    @Override
    public void add(Keyed row) {
        Stack value = row.value();
        extent.requireSame(Extent.of(value));
        makeRoom(1, (long) Integer.BYTES + row.key().length + valueBytes());
        records.putInt(row.key().length).put(row.key());
        int first = value.firstEntry() * type.parts();
        if (type.isSingle()) {
            records.asFloatBuffer().put(value.batch().floats(), first, valueLength());
        } else {
            records.asDoubleBuffer().put(value.batch().doubles(), first, valueLength());
        }
        records.position(records.position() + valueBytes());
    }

    @Override
    public void merge(CollectionState other) {
        extent.requireSame(other.extent);
        makeRoom(other.count, other.records.position());
        records.put(other.records.array(), 0, other.records.position());
    }

    /** The values as a stack with one more dimension. */
    public Stack toStack(SortKeys keys) {
        int[] dims = IntStream.concat(IntStream.of(count), IntStream.of(extent.dims()))
                .toArray();
        return fill(limit.allocate(type, dims, extent.shape()), keys);
    }

    /** The values as the rows of a matrix. */
    public Stack toRows(SortKeys keys) {
        return fill(limit.allocate(type, BatchDims.NONE, new Shape(count, extent.entries())), keys);
    }

    /** The sort is stable, so that two collections of one query order their ties alike. */
    private Stack fill(Stack target, SortKeys keys) {
        record Place(@Nullable Object key, int offset) {}
        List<Place> places = new ArrayList<>(count);
        for (int at = 0; at < records.position(); at += valueBytes()) {
            int keyBytes = records.getInt(at);
            at += Integer.BYTES + keyBytes;
            places.add(new Place(keys.decode(Arrays.copyOfRange(records.array(), at - keyBytes, at)), at));
        }
        places.sort(Comparator.comparing(Place::key, keys.order()));
        for (int i = 0; i < count; i++) {
            ByteBuffer value =
                    Buffers.wrap(records.array()).position(places.get(i).offset());
            if (type.isSingle()) {
                value.asFloatBuffer().get(target.batch().floats(), i * valueLength(), valueLength());
            } else {
                value.asDoubleBuffer().get(target.batch().doubles(), i * valueLength(), valueLength());
            }
        }
        return target;
    }

    private void makeRoom(int values, long bytes) {
        long needed = records.position() + bytes;
        limit.check(needed, () -> "a group of " + ((long) count + values) + " rows, each " + extent + " and its key,");
        if (needed > records.capacity()) {
            int capacity = (int) Math.min(limit.bytes(), Math.max(needed, records.capacity() * 3L / 2));
            records = Buffers.allocate(capacity).put(records.flip());
        }
        count += values;
    }

    private int valueLength() {
        return extent.entries() * type.parts();
    }

    private int valueBytes() {
        return extent.entries() * type.bytes();
    }
}
