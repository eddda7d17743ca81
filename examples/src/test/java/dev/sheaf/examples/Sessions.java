package dev.sheaf.examples;

import dev.sheaf.spark.SheafExtensions;
import org.apache.spark.sql.SparkSession;

/** One Spark session for all tests. */
final class Sessions {
    static final SparkSession SPARK = SparkSession.builder()
            .master("local[1]")
            .config("spark.sql.extensions", SheafExtensions.class.getName())
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", 1)
            .getOrCreate();

    private Sessions() {}
}
