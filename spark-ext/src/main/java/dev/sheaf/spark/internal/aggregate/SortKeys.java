package dev.sheaf.spark.internal.aggregate;

import java.util.Comparator;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.TypeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NullType;
import org.jspecify.annotations.Nullable;

/** Sort keys of one type. They are stored as unsafe rows, the form in which Spark's own state store keeps keys. */
public final class SortKeys {
    private final DataType type;
    private @Nullable UnsafeProjection encoder;

    private SortKeys(DataType type) {
        this.type = type;
    }

    /** Empty if Spark cannot sort by this type. */
    public static Optional<SortKeys> of(DataType type) {
        return RowOrdering.isOrderable(type) ? Optional.of(new SortKeys(type)) : Optional.empty();
    }

    public byte[] encode(@Nullable Object key) {
        if (encoder == null) {
            encoder = UnsafeProjection.create(new DataType[] {type});
        }
        return encoder.apply(new GenericInternalRow(new Object[] {key})).copy().getBytes();
    }

    @Nullable
    Object decode(byte[] bytes) {
        UnsafeRow row = new UnsafeRow(1);
        row.pointTo(bytes, bytes.length);
        return row.get(0, type);
    }

    /** As {@code ORDER BY}: ascending, with NULL first. */
    Comparator<Object> order() {
        return Comparator.nullsFirst(type instanceof NullType ? null : TypeUtils.getInterpretedOrdering(type));
    }
}
