package dev.sheaf.spark.internal.value;

import dev.sheaf.kernels.Batch;
import dev.sheaf.kernels.ElementType;
import dev.sheaf.kernels.Result;
import dev.sheaf.kernels.Shape;
import dev.sheaf.spark.internal.regression.Fit;
import dev.sheaf.spark.internal.regression.Ols;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Presents fits as a struct. For a stack of them, each field gains a level. */
public final class FitColumn {
    private static final DataType NUMBERS = ColumnTypes.arrayOf(DataTypes.DoubleType);

    private static final List<Field> FIELDS = List.of(
            Field.always("coefficients", NUMBERS, fit -> array(fit.coefficients())),
            Field.when(Fit::hasErrors, "std_errors", NUMBERS, fit -> array(fit.stdErrors())),
            Field.when(Fit::hasTests, "t_values", NUMBERS, fit -> array(fit.tValues())),
            Field.when(Fit::hasTests, "p_values", NUMBERS, fit -> array(fit.pValues())),
            new Covariance(),
            Field.when(Fit::hasSigma, "sigma", DataTypes.DoubleType, Fit::sigma),
            Field.when(Fit::hasR2, "r2", DataTypes.DoubleType, Fit::r2),
            Field.when(fit -> fit.hasR2() && fit.hasSigma(), "adjusted_r2", DataTypes.DoubleType, Fit::adjustedR2),
            Field.always("rss", DataTypes.DoubleType, Fit::rss),
            Field.always("n", DataTypes.LongType, Fit::n),
            Field.always("df_residual", DataTypes.LongType, Fit::dfResidual),
            Field.always("rank", DataTypes.IntegerType, Fit::rank),
            Field.always("intercept", DataTypes.BooleanType, fit -> fit.model().intercept()),
            Field.always("status", DataTypes.StringType, fit -> StructWriter.label(fit.status())));

    private FitColumn() {}

    public static StructType dataType(boolean stacked) {
        return new StructType(
                FIELDS.stream().map(field -> field.declare(stacked)).toArray(StructField[]::new));
    }

    public static InternalRow write(Fit fit) {
        return write(new Fits(List.of(fit), BatchDims.NONE, fit.coefficients().length, false));
    }

    /** Presents the results of {@code la_ols}. */
    public record Writer(Ols model, boolean stacked) implements ResultWriter {
        @Override
        public DataType dataType() {
            return FitColumn.dataType(stacked);
        }

        @Override
        public Object write(Result result, int from, int[] dims) {
            Fit[] fits = new Fit[(int) BatchDims.count(dims)];
            Arrays.setAll(fits, i -> model.read(result, from + i));
            int terms = model.terms(result.problem().shapes().get(1).cols());
            return FitColumn.write(new Fits(Arrays.asList(fits), dims, terms, stacked));
        }
    }

    private static InternalRow write(Fits fits) {
        return new LazyRow(FIELDS.size()) {
            private static final long serialVersionUID = 1;

            @Override
            @Nullable
            Object build(int ordinal) {
                return FIELDS.get(ordinal).value(fits);
            }
        };
    }

    private static ArrayData array(double[] values) {
        return UnsafeArrayData.fromPrimitiveArray(values);
    }

    /** One row's fits, each of {@code terms} coefficients. */
    private record Fits(List<Fit> all, int[] dims, int terms, boolean stacked) {}

    private interface Field {
        StructField declare(boolean stacked);

        @Nullable
        Object value(Fits fits);

        static Field always(String name, DataType type, Function<Fit, Object> value) {
            return new PerFit(name, type, false, value::apply);
        }

        static Field when(Predicate<Fit> exists, String name, DataType type, Function<Fit, Object> value) {
            return new PerFit(name, type, true, fit -> exists.test(fit) ? value.apply(fit) : null);
        }
    }

    private record PerFit(String name, DataType type, boolean nullable, Function<Fit, @Nullable Object> of)
            implements Field {
        @Override
        public StructField declare(boolean stacked) {
            return stacked
                    ? DataTypes.createStructField(name, DataTypes.createArrayType(type, nullable), false)
                    : DataTypes.createStructField(name, type, nullable);
        }

        @Override
        public @Nullable Object value(Fits fits) {
            return fits.stacked ? new GenericArrayData(fits.all.stream().map(of).toArray()) : of.apply(fits.all.get(0));
        }
    }

    /** A stack cannot hold a NULL matrix, so there an absent covariance is NaN. */
    private record Covariance() implements Field {
        @Override
        public StructField declare(boolean stacked) {
            return DataTypes.createStructField("covariance", ColumnTypes.matrix(ElementType.F64, stacked), !stacked);
        }

        @Override
        public @Nullable Object value(Fits fits) {
            if (!fits.stacked && !fits.all.get(0).hasErrors()) {
                return null;
            }
            Batch matrices = Batch.allocate(ElementType.F64, new Shape(fits.terms, fits.terms), fits.all.size());
            Arrays.fill(matrices.doubles(), Double.NaN);
            for (int i = 0, size = matrices.stride(); i < matrices.count(); i++) {
                if (fits.all.get(i).hasErrors()) {
                    System.arraycopy(fits.all.get(i).covariance(), 0, matrices.doubles(), i * size, size);
                }
            }
            return new MatrixRow(new Stack(fits.dims, matrices, 0), fits.stacked);
        }
    }
}
