package dev.sheaf.spark.internal.driver;

import dev.sheaf.kernels.Status;
import dev.sheaf.spark.LocalMatrix;
import dev.sheaf.spark.internal.value.InvalidValue;
import dev.sheaf.spark.internal.value.MatrixReader;
import dev.sheaf.spark.internal.value.Numbers;
import dev.sheaf.spark.internal.value.SizeLimit;
import dev.sheaf.spark.internal.value.Stack;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;

/** Turns one Spark value into a Java value for each of its matrices. */
final class FieldDecoders {
    /** The value is in the driver's memory already. */
    static final SizeLimit NO_LIMIT = new SizeLimit(Long.MAX_VALUE);

    private FieldDecoders() {}

    /** If {@code stacked}, arrays and scalars have an outer array with an element, or NULL, for each matrix. */
    static Function<Object, List<?>> of(DataType type, Class<?> target, boolean stacked, String what) {
        Optional<Function<Object, List<?>>> decoder;
        if (target == LocalMatrix.class) {
            decoder =
                    MatrixReader.of(type).map(reader -> value -> matrices(reader.read(value, reader.type(), NO_LIMIT)));
        } else if (stacked && type instanceof ArrayType array) {
            decoder = single(array.elementType(), target)
                    .map(element -> value -> elements((ArrayData) value, array.elementType())
                            .map(each -> each == null ? null : element.apply(each))
                            .toList());
        } else {
            decoder = single(type, target).map(single -> value -> List.of(single.apply(value)));
        }
        return decoder.orElseThrow(() -> new IllegalArgumentException(
                "cannot collect " + what + ", a " + type.simpleString() + ", as " + target.getSimpleName()));
    }

    private static Optional<Function<Object, Object>> single(DataType type, Class<?> target) {
        DataType element = type instanceof ArrayType array ? array.elementType() : DataTypes.NullType;
        if (target == double[].class && element instanceof NumericType) {
            return Optional.of(value -> numbers((ArrayData) value, element)
                    .mapToDouble(Numbers::toDouble)
                    .toArray());
        }
        if (target == int[].class && element instanceof IntegerType) {
            return Optional.of(value -> numbers((ArrayData) value, element)
                    .mapToInt(Integer.class::cast)
                    .toArray());
        }
        if ((target == double.class || target == Double.class) && type instanceof NumericType) {
            return Optional.of(Numbers::toDouble);
        }
        if ((target == int.class || target == Integer.class) && type instanceof IntegerType) {
            return Optional.of(value -> value);
        }
        if (target == Status.class && type instanceof StringType) {
            return Optional.of(value -> Status.valueOf(value.toString().toUpperCase(Locale.ROOT)));
        }
        return Optional.empty();
    }

    private static Stream<Object> numbers(ArrayData array, DataType type) {
        if (IntStream.range(0, array.numElements()).anyMatch(array::isNullAt)) {
            throw InvalidValue.malformed("an array to collect has a NULL element");
        }
        return elements(array, type);
    }

    private static Stream<Object> elements(ArrayData array, DataType type) {
        return IntStream.range(0, array.numElements()).mapToObj(i -> array.get(i, type));
    }

    private static List<LocalMatrix> matrices(Stack stack) {
        return IntStream.range(0, stack.count())
                .mapToObj(i -> new LocalMatrix(stack.batch(), stack.from() + i))
                .toList();
    }
}
