package dev.sheaf.spark.ml;

import static dev.sheaf.spark.Functions.la_ols_agg;
import static dev.sheaf.spark.internal.ml.GroupFits.column;

import dev.sheaf.spark.FunctionOption;
import dev.sheaf.spark.Sheaf;
import dev.sheaf.spark.internal.ml.GroupFits;
import dev.sheaf.spark.internal.ml.SavedStages;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;

/**
 * Fits a linear regression to each group of rows, by {@code la_ols_agg}.
 *
 * <pre>{@code
 * GroupedRegressionModel model = new GroupedRegression().setGroupCols("store").fit(sales);
 * }</pre>
 */
public final class GroupedRegression extends Estimator<GroupedRegressionModel>
        implements GroupedRegressionParams, DefaultParamsWritable {
    private static final long serialVersionUID = 1;

    private final String uid;

    /** An estimator with a new identifier. */
    public GroupedRegression() {
        this(Identifiable.randomUID("groupedRegression"));
    }

    /** MLlib calls this to copy and load an estimator. */
    public GroupedRegression(String uid) {
        this.uid = uid;
        setDefault(featuresCol(), "features");
        setDefault(labelCol(), "label");
        setDefault(weightCol(), "");
        setDefault(predictionCol(), "prediction");
        setDefault(fitIntercept(), true);
        setDefault(ridge(), 0d);
    }

    /** Reads a saved estimator. */
    public static MLReader<GroupedRegression> read() {
        return SavedStages.estimatorReader();
    }

    /** Short for {@code read().load(path)}. */
    public static GroupedRegression load(String path) {
        return read().load(path);
    }

    /** Sets {@link #groupCols}. */
    public GroupedRegression setGroupCols(String... names) {
        return (GroupedRegression) set(groupCols(), names.clone());
    }

    /** Sets {@link #featuresCol}. */
    public GroupedRegression setFeaturesCol(String name) {
        return (GroupedRegression) set(featuresCol(), name);
    }

    /** Sets {@link #labelCol}. */
    public GroupedRegression setLabelCol(String name) {
        return (GroupedRegression) set(labelCol(), name);
    }

    /** Sets {@link #weightCol}. */
    public GroupedRegression setWeightCol(String name) {
        return (GroupedRegression) set(weightCol(), name);
    }

    /** Sets {@link #predictionCol}. */
    public GroupedRegression setPredictionCol(String name) {
        return (GroupedRegression) set(predictionCol(), name);
    }

    /** Sets {@link #fitIntercept}. */
    public GroupedRegression setFitIntercept(boolean fitIntercept) {
        return (GroupedRegression) set(fitIntercept(), fitIntercept);
    }

    /** Sets {@link #ridge}. */
    public GroupedRegression setRidge(double ridge) {
        return (GroupedRegression) set(ridge(), ridge);
    }

    @Override
    public GroupedRegressionModel fit(Dataset<?> rows) {
        transformSchema(rows.schema());
        Sheaf.register(rows.sparkSession());
        String weight = getOrDefault(weightCol());
        Column fit = la_ols_agg(
                column(getOrDefault(labelCol())),
                column(getOrDefault(featuresCol())),
                FunctionOption.weight(weight.isEmpty() ? functions.lit(1) : column(weight)),
                FunctionOption.intercept((Boolean) getOrDefault(fitIntercept())),
                FunctionOption.ridge((Double) getOrDefault(ridge())));
        Dataset<Row> fits = GroupFits.compute(rows, getOrDefault(groupCols()), fit);
        return copyValues(new GroupedRegressionModel(uid, fits).setParent(this), ParamMap.empty());
    }

    @Override
    public StructType transformSchema(StructType schema) {
        return GroupFits.withPrediction(schema, this);
    }

    @Override
    public GroupedRegression copy(ParamMap extra) {
        return defaultCopy(extra);
    }

    @Override
    public String uid() {
        return uid;
    }
}
