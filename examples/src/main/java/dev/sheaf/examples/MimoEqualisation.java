package dev.sheaf.examples;

import static dev.sheaf.spark.FunctionOption.assume;
import static dev.sheaf.spark.FunctionOption.transposeA;
import static dev.sheaf.spark.Functions.la_complex;
import static dev.sheaf.spark.Functions.la_eye;
import static dev.sheaf.spark.Functions.la_gemm;
import static dev.sheaf.spark.Functions.la_matmul;
import static dev.sheaf.spark.Functions.la_multiply;
import static dev.sheaf.spark.Functions.la_random;
import static dev.sheaf.spark.Functions.la_solve;
import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.bit_get;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.sqrt;

import java.io.IOException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Estimates the symbols sent on each subcarrier from its complex channel {@code h}, the vector {@code received}, and
 * the ratio {@code noise} of noise power to symbol power. The MMSE estimate solves (HᴴH + noise I) x = Hᴴ received.
 */
public final class MimoEqualisation {
    private MimoEqualisation() {}

    public static void main(String[] args) throws IOException {
        Job.run("MimoEqualisation", args, MimoEqualisation::generate, MimoEqualisation::equalise);
    }

    static Dataset<Row> equalise(Dataset<Row> subcarriers) {
        Column h = col("h");
        Column gram = la_gemm(h, h, la_multiply(la_eye(col("h.cols")), col("noise")), transposeA("h"));
        Column matched = la_matmul(h, col("received"), transposeA("h"));
        return subcarriers
                .withColumn("mmse", la_solve(gram, matched, assume("positive_definite")))
                .withColumn("estimate", col("mmse.x"))
                .withColumn("status", col("mmse.status"))
                .drop("h", "received", "noise", "mmse");
    }

    /** 1,000 subcarriers from 2 antennas to 4, each with QPSK symbols in {@code sent}. */
    static Dataset<Row> generate(SparkSession spark) {
        Column noise = la_multiply(complexNormal(4, 1, 1), sqrt(col("noise")));
        return spark.range(1000)
                .withColumn("h", complexNormal(4, 2, 0))
                .withColumn("noise", lit(0.001))
                .withColumn("sent", la_complex(array(bit(0), bit(1)), array(bit(2), bit(3))))
                .withColumn("received", la_gemm(col("h"), col("sent"), noise));
    }

    private static Column complexNormal(int rows, int cols, int stream) {
        Column seed = col("id").multiply(4).plus(2 * stream);
        return la_complex(la_random(rows, cols, seed), la_random(rows, cols, seed.plus(1)));
    }

    /** One bit of the id, as 1 or -1. */
    private static Column bit(int place) {
        return bit_get(col("id"), lit(place)).multiply(2).minus(1);
    }
}
