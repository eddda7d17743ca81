package dev.sheaf.spark.internal;

import dev.sheaf.spark.internal.value.SizeLimit;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;

/** The {@code spark.sheaf.*} settings. Like Spark's ANSI mode, a call keeps those in force when it was analysed. */
public record Settings(Device device, boolean nullOnInvalid, SizeLimit limit) implements Serializable {
    public static final String DEVICE = "spark.sheaf.device";
    public static final String ON_INVALID = "spark.sheaf.onInvalid";

    /** A Spark row holds less than 2 GiB. */
    private static final long MAX_LIMIT = 2000L << 20;

    /** Where kernels may run. */
    public enum Device {
        AUTO,
        CPU,
        GPU
    }

    /** The active session's settings. */
    public static Settings current() {
        return new Settings(
                Device.valueOf(choice(DEVICE, "auto", "cpu", "gpu").toUpperCase(Locale.ROOT)),
                choice(ON_INVALID, "fail", "null").equals("null"),
                readLimit(SQLConf.get()));
    }

    public static SizeLimit limitOf(SparkSession spark) {
        return readLimit(spark.sessionState().conf());
    }

    /** The first choice is the default. */
    private static String choice(String key, String... choices) {
        String value = SQLConf.get().getConfString(key, choices[0]).trim().toLowerCase(Locale.ROOT);
        if (!List.of(choices).contains(value)) {
            throw new IllegalArgumentException(
                    key + " must be one of " + String.join(", ", choices) + ", not '" + value + "'");
        }
        return value;
    }

    private static SizeLimit readLimit(SQLConf conf) {
        String value = conf.getConfString(SizeLimit.SETTING, "512m");
        String complaint = SizeLimit.SETTING + " must be a size from 1 to 2000m, such as 512m, not '" + value + "'";
        try {
            long bytes = org.apache.spark.network.util.JavaUtils.byteStringAsBytes(value);
            if (bytes < 1 || bytes > MAX_LIMIT) {
                throw new IllegalArgumentException(complaint);
            }
            return new SizeLimit(bytes);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(complaint, e);
        }
    }
}
