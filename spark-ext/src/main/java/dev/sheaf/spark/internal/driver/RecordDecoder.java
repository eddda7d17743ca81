package dev.sheaf.spark.internal.driver;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Fills a record's components from the result fields of the same names. */
final class RecordDecoder {
    private final StructType struct;
    private final boolean stacked;
    private final Constructor<?> constructor;
    private final List<Component> components;

    /** {@code values} gives none if the result lacks the field, or if that is NULL or empty by Paddle's rule. */
    private record Component(
            RecordComponent declared,
            Function<InternalRow, List<?>> values,
            @Nullable Object absent) {
        @Nullable
        Object pick(List<?> perMatrix, int matrix) {
            Object value = perMatrix.isEmpty() ? null : perMatrix.get(matrix);
            if (value == null && declared.getType().isPrimitive()) {
                throw new IllegalArgumentException("field " + fieldName(declared) + " is NULL, which '" + declared
                        + "' cannot hold; use its boxed type");
            }
            return value == null ? absent : value;
        }
    }

    private RecordDecoder(StructType struct, Class<?> type) {
        this.struct = struct;
        this.stacked = struct.apply("status").dataType() instanceof ArrayType;
        this.components =
                Arrays.stream(type.getRecordComponents()).map(this::component).toList();
        try {
            this.constructor = type.getDeclaredConstructor(Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
        } catch (NoSuchMethodException impossible) {
            throw new AssertionError(impossible);
        }
        constructor.setAccessible(true);
    }

    static RecordDecoder of(DataType column, Class<?> type) {
        if (column instanceof StructType struct && List.of(struct.fieldNames()).contains("status")) {
            Set<String> wanted = Arrays.stream(type.getRecordComponents())
                    .map(RecordDecoder::fieldName)
                    .collect(Collectors.toSet());
            if (wanted.equals(Set.of("status"))
                    || Arrays.stream(struct.fieldNames())
                            .anyMatch(name -> !name.equals("status") && wanted.contains(name))) {
                return new RecordDecoder(struct, type);
            }
        }
        throw new IllegalArgumentException("cannot collect " + column.simpleString() + " as " + type.getSimpleName());
    }

    List<?> decode(Object value) {
        InternalRow row = (InternalRow) value;
        int count = stacked ? row.getArray(struct.fieldIndex("status")).numElements() : 1;
        List<List<?>> fields = components.stream()
                .<List<?>>map(component -> component.values.apply(row))
                .toList();
        List<Object> records = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            int matrix = i;
            Object[] arguments = new Object[fields.size()];
            Arrays.setAll(arguments, k -> components.get(k).pick(fields.get(k), matrix));
            records.add(construct(arguments));
        }
        return records;
    }

    private Component component(RecordComponent component) {
        String name = fieldName(component);
        Class<?> type = component.getType();
        if (!List.of(struct.fieldNames()).contains(name)) {
            if (type.isPrimitive()) {
                throw new IllegalArgumentException("there is no field " + name + " in " + struct.simpleString());
            }
            return new Component(component, row -> List.of(), null);
        }
        int ordinal = struct.fieldIndex(name);
        DataType field = struct.apply(ordinal).dataType();
        Function<Object, List<?>> decoder = FieldDecoders.of(field, type, stacked, "field " + name);
        return new Component(
                component,
                row -> row.isNullAt(ordinal) ? List.of() : decoder.apply(row.get(ordinal, field)),
                type.isArray() ? Array.newInstance(type.getComponentType(), 0) : null);
    }

    private Object construct(Object[] arguments) {
        try {
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot construct " + constructor.getName(), e);
        }
    }

    private static String fieldName(RecordComponent component) {
        return component.getName().replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
    }
}
