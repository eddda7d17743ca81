package dev.sheaf.spark.internal.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sheaf.kernels.ElementType;
import dev.sheaf.spark.internal.expr.AggregateCall;
import dev.sheaf.spark.internal.expr.CallBuilder;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class StatesTest {
    private static final DataType DOUBLES = DataTypes.createArrayType(DataTypes.DoubleType);

    @ParameterizedTest
    @CsvFileSource(resources = "states-format-1.csv")
    void readsFormatOne(String function, String base64) {
        AggregateCall call = call(function);
        Group<?, ?> fresh = groupOf(call, new double[] {1, 2}, new double[] {3, 6});
        byte[] stored = Base64.getDecoder().decode(base64);
        assertThat(text(call, call.deserialize(stored))).isEqualTo(text(call, fresh));
        assertThat(call.serialize(call.deserialize(stored))).isEqualTo(stored);
    }

    @Test
    void refusesAnotherVersionOrAnotherAggregate() {
        AggregateCall gram = call("la_gram_agg");
        byte[] stored = gram.serialize(groupOf(gram, new double[] {1}));
        assertThatThrownBy(() -> call("la_cov_agg").deserialize(stored))
                .hasMessageContaining("is of 'gram F64', but the query now computes 'cov F64'");
        stored[0] = 2;
        assertThatThrownBy(() -> gram.deserialize(stored))
                .hasMessageContainingAll("SHEAF_INCOMPATIBLE_STATE", "version 2");
    }

    /** Shifting these whole numbers by 2^50 is exact, so it must leave their covariance alone. */
    @Test
    void covarianceLosesNoDigitsFarFromTheOrigin() {
        Random random = new Random(1);
        double[] x = random.ints(1000, -50, 50).asDoubleStream().toArray();
        double[] w = random.doubles(x.length, 0.1, 10).toArray();
        double total = DoubleStream.of(w).sum();
        double mean = IntStream.range(0, x.length).mapToDouble(i -> w[i] * x[i]).sum() / total;
        double variance = IntStream.range(0, x.length)
                        .mapToDouble(i -> w[i] * Math.pow(x[i] - mean, 2))
                        .sum()
                / (total - DoubleStream.of(w).map(weight -> weight * weight).sum() / total);

        List<CovarianceState> parts =
                Stream.generate(() -> new CovarianceState(1, 1)).limit(7).toList();
        for (int i = 0; i < x.length; i++) {
            parts.get(i % 7).add(new WeightedRow(new double[] {x[i] + 0x1p50}, w[i]));
        }
        parts.subList(1, 7).forEach(parts.get(0)::merge);
        CovarianceState.Summary summary = parts.get(0).summary(ElementType.F64);
        assertThat(summary.mean().batch().doubles()).containsExactly(mean + 0x1p50);
        assertThat(summary.covariance().batch().doubles()[0]).isCloseTo(variance, within(1e-14 * variance));
    }

    /** A call on rows of a number and a vector. The number is y, or the sort key. */
    private static AggregateCall call(String function) {
        Expression number = new BoundReference(0, DataTypes.DoubleType, true);
        Expression vector = new BoundReference(1, DOUBLES, true);
        return (AggregateCall) CallBuilder.build(
                function,
                switch (function) {
                    case "la_ols_agg" -> List.of(number, vector);
                    case "la_matrix_agg", "la_stack_agg" -> List.of(vector, number);
                    default -> List.of(vector);
                });
    }

    private static Group<?, ?> groupOf(AggregateCall call, double[]... vectors) {
        Group<?, ?> group = call.createAggregationBuffer();
        for (double[] x : vectors) {
            call.update(group, new GenericInternalRow(new Object[] {-x[0], UnsafeArrayData.fromPrimitiveArray(x)}));
        }
        return group;
    }

    private static String text(AggregateCall call, Group<?, ?> group) {
        Row result = (Row) CatalystTypeConverters.convertToScala(call.eval(group), call.dataType());
        return result.json();
    }
}
