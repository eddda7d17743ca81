package dev.sheaf.spark.internal.catalogue;

import dev.sheaf.spark.internal.value.MatrixReader;
import dev.sheaf.spark.internal.value.Numbers;
import dev.sheaf.spark.internal.value.SizeLimit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.apache.spark.sql.types.DataType;

/**
 * One call as the analyser sees it: the types of its columns and the values of its options. Asking for a column in a
 * form that its type cannot have throws an {@link IllegalArgumentException} that says what is allowed.
 */
public record CallSite(Definition definition, List<DataType> types, Map<String, Object> options, SizeLimit limit) {
    public Body bind() {
        return definition.binder().apply(this);
    }

    /** A column's place in the row that a body receives. */
    int index(String column) {
        return definition.columns().stream().map(Parameter::name).toList().indexOf(column);
    }

    DataType type(String column) {
        return types.get(index(column));
    }

    /** What {@code reader} makes of a column's type, which must be something. */
    <T> T column(String column, String allowed, Function<DataType, Optional<T>> reader) {
        return reader.apply(type(column))
                .orElseThrow(() -> new IllegalArgumentException(
                        column + " must be " + allowed + ", not " + type(column).simpleString()));
    }

    MatrixArgument matrix(String column) {
        return new MatrixArgument(
                column, index(column), column(column, MatrixReader.ACCEPTED, MatrixReader::of), limit);
    }

    MatrixArgument realMatrix(String column) {
        MatrixArgument matrix = matrix(column);
        if (matrix.type().isComplex()) {
            throw new IllegalArgumentException(column + " must be real, not complex; take la_real or la_imag first");
        }
        return matrix;
    }

    List<MatrixArgument> matrices() {
        return definition.columns().stream()
                .map(column -> matrix(column.name()))
                .toList();
    }

    ToLongFunction<Object[]> whole(String column) {
        int index = wholeIndex(column);
        return row -> ((Number) row[index]).longValue();
    }

    /** A column that gives a dimension. */
    ToIntFunction<Object[]> size(String column) {
        int index = wholeIndex(column);
        return row -> Numbers.toSize(row[index], column);
    }

    boolean flag(String option) {
        return (Boolean) required(option);
    }

    String text(String option) {
        return (String) required(option);
    }

    <E extends Enum<E>> E choice(String option, Class<E> type) {
        return Enum.valueOf(type, text(option).toUpperCase(Locale.ROOT));
    }

    double number(String option, double ifNull) {
        return (Double) options.getOrDefault(option, ifNull);
    }

    /** Values past the range of an int stand for its ends. */
    int integer(String option, int ifNull) {
        long value = (Long) options.getOrDefault(option, (long) ifNull);
        return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, value));
    }

    private Object required(String option) {
        return Objects.requireNonNull(options.get(option), option);
    }

    private int wholeIndex(String column) {
        return column(
                column,
                "a whole number",
                type -> Numbers.acceptsAsInteger(type) ? Optional.of(index(column)) : Optional.empty());
    }
}
