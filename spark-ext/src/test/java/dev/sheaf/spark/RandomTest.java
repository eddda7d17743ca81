package dev.sheaf.spark;

import static dev.sheaf.spark.Queries.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sheaf.spark.internal.value.Normals;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;

class RandomTest {
    @Test
    void entriesNeverChange() {
        assertThat(value("la_random(1, 3, 0).values"))
                .isEqualTo("[-1.1487788026984425, -1.0615721582553594, 1.9737304056528835]");
        assertThat(value("xxhash64(la_random(300, 300, -7).values)")).isEqualTo("4726970332443997110");
    }

    @Test
    void firstEntriesOfConsecutiveSeedsAreNormal() {
        assertNormal(LongStream.range(0, 1_000_000)
                .mapToDouble(seed -> new Normals(seed).next())
                .toArray());
    }

    @Test
    void oneSeedsEntriesAreNormal() {
        assertNormal(
                DoubleStream.generate(new Normals(1)::next).limit(1_000_000).toArray());
    }

    /** The count below each point, tails included, is within four standard deviations of its expectation. */
    private static void assertNormal(double[] sample) {
        for (double point : new double[] {-4, -3.7, -3, -2, -1, -0.1, 0, 0.1, 0.5, 1, 2, 3, 3.7, 4}) {
            double p = new NormalDistribution().cumulativeProbability(point);
            assertThat((double) DoubleStream.of(sample).filter(x -> x < point).count())
                    .as("entries below %s", point)
                    .isCloseTo(p * sample.length, within(4 * Math.sqrt(sample.length * p * (1 - p))));
        }
    }
}
