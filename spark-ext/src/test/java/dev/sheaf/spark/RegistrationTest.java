package dev.sheaf.spark;

import static dev.sheaf.spark.Queries.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.junit.jupiter.api.Test;
import scala.Option;

class RegistrationTest {
    @Test
    void theExtensionReachesNewSessions() {
        assertThat(Queries.run(SPARK.newSession().sql("SELECT la_lu(la_eye(2))"))
                        .matrices())
                .isEqualTo(1);
    }

    @Test
    void aRunningSessionCanRegisterLateAndTwice() {
        SparkSession plain = new org.apache.spark.sql.classic.SparkSession(
                SPARK.sparkContext(),
                Option.empty(),
                Option.empty(),
                new SparkSessionExtensions(),
                scala.collection.immutable.Map$.MODULE$.empty(),
                scala.collection.immutable.Map$.MODULE$.empty());
        assertThatThrownBy(() -> plain.sql("SELECT la_eye(2)")).hasMessageContaining("UNRESOLVED_ROUTINE");

        Sheaf.register(plain);
        Sheaf.register(plain);

        assertThat(Queries.run(plain.sql("SELECT la_lu(la_eye(2))")).matrices()).isEqualTo(1);
        assertThat(plain.experimental().extraOptimizations().size()).isEqualTo(1);
    }
}
