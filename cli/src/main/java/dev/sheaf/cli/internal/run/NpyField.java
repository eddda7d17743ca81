package dev.sheaf.cli.internal.run;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.spark.internal.source.NpyHeader;
import dev.sheaf.spark.internal.value.MatrixReader;
import dev.sheaf.spark.internal.value.Scalars;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * How one result field becomes a NumPy array.
 *
 * @param descr the dtype of an entry, but for a text's length
 * @param axes the dimensions of one matrix's value
 */
record NpyField(String name, String descr, int axes) implements Serializable {
    private static final String TEXT = "<U";

    /** One matrix's value. An absent one has no bytes. */
    record Value(int rows, int cols, byte[] bytes) {
        void writeTo(DataOutputStream out) throws IOException {
            out.writeBoolean(true);
            out.writeInt(rows);
            out.writeInt(cols);
            out.writeInt(bytes.length);
            out.write(bytes);
        }

        static @Nullable Value readFrom(DataInputStream in) throws IOException {
            return in.read() < 0 ? null : new Value(in.readInt(), in.readInt(), in.readNBytes(in.readInt()));
        }
    }

    static NpyField of(StructField field) {
        DataType type = field.dataType();
        Optional<MatrixReader> matrix = type instanceof StructType ? MatrixReader.of(type) : Optional.empty();
        if (matrix.isPresent() && !matrix.get().stacked()) {
            return new NpyField(field.name(), descr(matrix.get().type()), 2);
        }
        DataType entry = type instanceof ArrayType array ? array.elementType() : type;
        String descr =
                switch (entry.typeName()) {
                    case "string" -> TEXT;
                    case "boolean" -> "|b1";
                    case "integer" -> "<i4";
                    case "long" -> "<i8";
                    default ->
                        Scalars.of(entry)
                                .map(scalars -> descr(scalars.elementType()))
                                .orElseThrow(() -> new IllegalArgumentException(field.name() + " is a "
                                        + type.simpleString() + ", which npz cannot hold; write Parquet or JSON"));
                };
        return new NpyField(field.name(), descr, type instanceof ArrayType ? 1 : 0);
    }

    Value encode(@Nullable Object value) {
        if (value == null) {
            return new Value(0, 0, new byte[0]);
        }
        if (value instanceof String text) {
            return new Value(1, 1, text.getBytes(Charset.forName("UTF-32LE")));
        }
        if (axes == 2) {
            Row matrix = (Row) value;
            List<Object> real = matrix.getList(2);
            List<Object> imag = matrix.length() > 3 ? matrix.getList(3) : List.of();
            ByteBuffer bytes = allocate(real.size());
            Iterator<Object> imagParts = imag.iterator();
            for (Object part : real) {
                put(bytes, part);
                if (imagParts.hasNext()) {
                    put(bytes, imagParts.next());
                }
            }
            return new Value(matrix.getInt(0), matrix.getInt(1), bytes.array());
        }
        List<Object> entries = axes == 1 ? RowFactory.create(value).getList(0) : List.of(value);
        ByteBuffer bytes = allocate(entries.size());
        entries.forEach(entry -> put(bytes, entry));
        return new Value(entries.size(), entries.isEmpty() ? 0 : 1, bytes.array());
    }

    /** The one of two values whose shape both can take. */
    Value common(Value a, Value b) {
        boolean absent = (a.rows == 0 && a.cols == 0) || (b.rows == 0 && b.cols == 0);
        if (!absent && (a.rows != b.rows || a.cols != b.cols)) {
            throw new IllegalArgumentException(
                    "%s is %dx%d for one matrix and %dx%d for another, but an npz array has one shape; write Parquet or JSON"
                            .formatted(name, a.rows, a.cols, b.rows, b.cols));
        }
        return b.bytes.length > a.bytes.length || (a.rows == 0 && a.cols == 0) ? b : a;
    }

    byte[] header(long count, Value largest) {
        if (descr.equals(TEXT)) {
            return NpyHeader.encode(TEXT + largest.bytes.length / Integer.BYTES, count);
        }
        // A number that no matrix has, such as the rank under gels, is an empty array.
        int dimensions = axes == 0 && largest.rows == 0 ? 2 : 1 + axes;
        return NpyHeader.encode(descr, Arrays.copyOf(new long[] {count, largest.rows, largest.cols}, dimensions));
    }

    /** The value's bytes, filled up with NaN, -1 or, for text and booleans, zeros. */
    byte[] padded(Value value, Value largest) {
        if (value.bytes.length == largest.bytes.length) {
            return value.bytes;
        }
        byte[] padded = Arrays.copyOf(value.bytes, largest.bytes.length);
        if (!descr.equals(TEXT) && !descr.equals("|b1")) {
            // All bits set is both NaN and -1.
            Arrays.fill(padded, (byte) -1);
        }
        return padded;
    }

    private ByteBuffer allocate(int entries) {
        return ByteBuffer.allocate(entries * Integer.parseInt(descr.substring(2)))
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    private static void put(ByteBuffer bytes, Object entry) {
        if (entry instanceof Double number) {
            bytes.putDouble(number);
        } else if (entry instanceof Float number) {
            bytes.putFloat(number);
        } else if (entry instanceof Integer number) {
            bytes.putInt(number);
        } else if (entry instanceof Long number) {
            bytes.putLong(number);
        } else if (entry instanceof Boolean flag) {
            bytes.put((byte) (flag ? 1 : 0));
        } else {
            put(bytes, ((Row) entry).get(0));
            put(bytes, ((Row) entry).get(1));
        }
    }

    private static String descr(ElementType type) {
        return (type.isComplex() ? "<c" : "<f") + type.bytes();
    }
}
