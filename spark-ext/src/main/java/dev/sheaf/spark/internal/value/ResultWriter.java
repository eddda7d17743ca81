package dev.sheaf.spark.internal.value;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Operation;
import dev.sheaf.kernels.Output;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.kernels.Status;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Presents one row's part of a {@link Result} as a struct. For a stack, every field gains a level. */
public final class ResultWriter {
    private static final UTF8String[] STATUS_LABELS = Arrays.stream(Status.values())
            .map(status -> UTF8String.fromString(status.label()))
            .toArray(UTF8String[]::new);
    private static final ArrayData ABSENT = new GenericArrayData(new Object[0]);

    private final Operation operation;
    private final List<Output> outputs;
    private final boolean stacked;

    public ResultWriter(Operation operation, ElementType type, boolean stacked) {
        this.operation = operation;
        this.outputs = operation.outputs(type, Collections.nCopies(operation.arity(), new Shape(0, 0)));
        this.stacked = stacked;
    }

    public StructType dataType() {
        StructType struct = new StructType();
        for (Output output : outputs) {
            DataType leaf = ColumnTypes.leaf(output.type());
            struct = switch (output.form()) {
                case MATRIX -> struct.add(output.name(), ColumnTypes.matrix(output.type(), stacked), false);
                case ARRAY -> struct.add(output.name(), perMatrix(ColumnTypes.arrayOf(leaf)), false);
                case SCALAR -> struct.add(output.name(), perMatrix(leaf), !stacked);
            };
        }
        return struct.add("status", perMatrix(DataTypes.StringType), false);
    }

    /** The struct for the stack with these dimensions that starts at matrix {@code from}. */
    public InternalRow write(Result result, int from, int[] dims) {
        return new LazyRow(outputs.size() + 1) {
            private static final long serialVersionUID = 1;

            @Override
            @Nullable
            Object build(int ordinal) {
                int count = (int) BatchDims.count(dims);
                if (ordinal == outputs.size()) {
                    return perMatrix(
                            from,
                            count,
                            matrix -> STATUS_LABELS[result.status(matrix).ordinal()]);
                }
                Output output = outputs.get(ordinal);
                if (!operation.reports(output.name(), result, from, from + count)) {
                    return output.form() == Output.Form.SCALAR && !stacked ? null : ABSENT;
                }
                return field(output.form(), new Stack(dims, result.get(ordinal), from));
            }
        };
    }

    private Object field(Output.Form form, Stack stack) {
        Batch batch = stack.batch();
        int length = batch.shape().rows();
        return switch (form) {
            case MATRIX -> new MatrixRow(stack, stacked);
            case ARRAY ->
                perMatrix(stack.from(), stack.count(), i -> Entries.toArray(batch, i * length, Entries.REAL, length));
            case SCALAR ->
                stacked
                        ? Entries.toArray(batch, stack.from(), Entries.REAL, stack.count())
                        : Array.get(batch.array(), stack.from());
        };
    }

    private DataType perMatrix(DataType type) {
        return stacked ? ColumnTypes.arrayOf(type) : type;
    }

    private Object perMatrix(int from, int count, IntFunction<Object> value) {
        if (!stacked) {
            return value.apply(from);
        }
        Object[] values = new Object[count];
        Arrays.setAll(values, i -> value.apply(from + i));
        return new GenericArrayData(values);
    }
}
