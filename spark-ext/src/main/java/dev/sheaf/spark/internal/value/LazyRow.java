package dev.sheaf.spark.internal.value;

import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** A struct that builds each field when it is first read, so that a field that no one reads is never copied. */
abstract class LazyRow extends GenericInternalRow {
    private static final long serialVersionUID = 1;

    LazyRow(int fields) {
        super(fields);
    }

    abstract @Nullable Object build(int ordinal);

    /** Every getter of a generic row, and its copy, come through here. */
    @Override
    public final @Nullable Object genericGet(int ordinal) {
        Object[] fields = values();
        if (fields[ordinal] == null) {
            fields[ordinal] = build(ordinal);
        }
        return fields[ordinal];
    }

    @Override
    public final Seq<Object> toSeq(Seq<DataType> types) {
        return copy().toSeq(types);
    }
}
