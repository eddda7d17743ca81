package dev.sheaf.spark.internal.aggregate;

import dev.sheaf.spark.SheafException;
import dev.sheaf.spark.internal.Cancellation;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * One group of an aggregate: empty, or with a {@link State}, or made invalid by a row.
 *
 * <p>Its stored form is little-endian: the version in a byte, the {@link Aggregation#layout} in UTF-8 after its length in an
 * int, a byte for the phase, and then any state.
 */
public final class Group<R, S extends State<R, S>> {
    private static final byte VERSION = 1;

    private static final byte EMPTY = 0;
    private static final byte FILLED = 1;
    private static final byte INVALID = 2;

    private final Aggregation<R, S> aggregation;
    private @Nullable S state;
    private boolean invalid;

    Group(Aggregation<R, S> aggregation) {
        this.aggregation = aggregation;
    }

    /** Adds the values of one row's columns. */
    public void add(Object[] values) {
        Cancellation.check();
        R row = invalid ? null : aggregation.reader().apply(values);
        if (row != null) {
            if (state == null) {
                state = aggregation.starter().apply(row);
            }
            state.add(row);
        }
    }

    /** Takes over another group of the same call. */
    @SuppressWarnings("unchecked")
    public void merge(Group<?, ?> other) {
        S theirs = (S) other.state;
        if (invalid || other.invalid) {
            invalidate();
        } else if (state == null) {
            state = theirs;
        } else if (theirs != null) {
            state.merge(theirs);
        }
    }

    /** Makes the result NULL, whatever else the group holds or gets. */
    public void invalidate() {
        invalid = true;
        state = null;
    }

    public boolean isInvalid() {
        return invalid;
    }

    public @Nullable Object result() {
        return state == null ? null : aggregation.finisher().apply(state);
    }

    public byte[] store() {
        byte[] layout = aggregation.layout().getBytes(StandardCharsets.UTF_8);
        ByteBuffer out = Buffers.allocate(2 + Integer.BYTES + layout.length + (state == null ? 0 : state.bytes()));
        out.put(VERSION).putInt(layout.length).put(layout);
        if (state == null) {
            out.put(invalid ? INVALID : EMPTY);
        } else {
            state.write(out.put(FILLED));
        }
        return out.array();
    }

    /** Replaces the group's contents by what {@link #store} gave, in this release or an earlier one. */
    public Group<R, S> load(byte[] stored) {
        ByteBuffer in = Buffers.wrap(stored);
        byte version = in.get();
        if (version != VERSION) {
            throw incompatible("has format version " + version + ", but this release of Sheaf reads only " + VERSION);
        }
        byte[] name = new byte[in.getInt()];
        in.get(name);
        String layout = new String(name, StandardCharsets.UTF_8);
        if (!layout.equals(aggregation.layout())) {
            throw incompatible("is of '" + layout + "', but the query now computes '" + aggregation.layout() + "'");
        }
        byte phase = in.get();
        invalid = phase == INVALID;
        state = phase == FILLED ? aggregation.loader().apply(in) : null;
        return this;
    }

    private static SheafException incompatible(String detail) {
        return new SheafException("SHEAF_INCOMPATIBLE_STATE", "the stored state of an aggregate " + detail + ".");
    }
}
