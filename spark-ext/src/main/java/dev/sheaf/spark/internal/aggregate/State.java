package dev.sheaf.spark.internal.aggregate;

import java.nio.ByteBuffer;

/**
 * What an aggregate keeps of one group that has at least one row. A row or state that does not fit it is an {@link
 * InvalidValue}.
 *
 * <p>Streaming checkpoints hold what {@link #write} writes, so any change to that needs a new {@link Group} version.
 *
 * @param <R> a row
 * @param <S> the implementing class
 */
public interface State<R, S extends State<R, S>> {
    void add(R row);

    void merge(S other);

    /** The bytes that {@link #write} needs. */
    int bytes();

    void write(ByteBuffer out);
}
