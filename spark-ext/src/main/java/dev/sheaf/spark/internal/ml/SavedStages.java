package dev.sheaf.spark.internal.ml;

import dev.sheaf.spark.SheafException;
import dev.sheaf.spark.internal.Seqs;
import dev.sheaf.spark.ml.GroupedRegression;
import dev.sheaf.spark.ml.GroupedRegressionModel;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.hadoop.fs.Path;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWriter;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.json4s.JInt;
import org.json4s.JObject;
import org.json4s.JValue;
import scala.Option;
import scala.Tuple2;
import scala.math.BigInt;

/**
 * Saves and loads the MLlib stages. A model's folder holds MLlib's usual {@code metadata}, with a format version added,
 * and its {@link GroupFits} as Parquet under {@code data}.
 */
public final class SavedStages {
    private static final String VERSION_KEY = "sheafFormatVersion";
    private static final JValue VERSION = new JInt(BigInt.apply(1));

    private SavedStages() {}

    public static MLReader<GroupedRegression> estimatorReader() {
        return new DefaultParamsReader<>();
    }

    public static MLWriter modelWriter(GroupedRegressionModel model, Dataset<Row> fits) {
        return new MLWriter() {
            @Override
            public void saveImpl(String path) {
                JObject version = new JObject(
                        Seqs.seq(List.of(new Tuple2<>(VERSION_KEY, VERSION))).toList());
                DefaultParamsWriter.saveMetadata(model, path, sparkSession(), Option.apply(version));
                fits.write().parquet(data(path));
            }
        };
    }

    public static MLReader<GroupedRegressionModel> modelReader(
            BiFunction<String, Dataset<Row>, GroupedRegressionModel> constructor) {
        return new MLReader<>() {
            @Override
            public GroupedRegressionModel load(String path) {
                DefaultParamsReader.Metadata metadata =
                        DefaultParamsReader.loadMetadata(path, sparkSession(), GroupedRegressionModel.class.getName());
                checkVersion(path, (JObject) metadata.metadata());
                // Read now, or saving the model over its own files would delete them unread.
                Dataset<Row> fits = GroupFits.keep(sparkSession().read().parquet(data(path)));
                GroupedRegressionModel model = constructor.apply(metadata.uid(), fits);
                metadata.getAndSetParams(model, Option.empty());
                return model;
            }
        };
    }

    private static void checkVersion(String path, JObject metadata) {
        if (!metadata.obj().contains(new Tuple2<>(VERSION_KEY, VERSION))) {
            throw new SheafException(
                    "SHEAF_INCOMPATIBLE_STATE",
                    "the model at " + path + " has " + VERSION_KEY + " "
                            + metadata.values().<Object>getOrElse(VERSION_KEY, () -> "none")
                            + ", but this release of Sheaf reads only " + VERSION.values() + ".");
        }
    }

    private static String data(String path) {
        return new Path(path, "data").toString();
    }
}
