package dev.sheaf.spark;

import static dev.sheaf.spark.Queries.SPARK;
import static dev.sheaf.spark.Queries.sql;
import static dev.sheaf.spark.Queries.type;
import static dev.sheaf.spark.Queries.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackedFormTest {
    private static final String ONE = "000000000000F03F";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "f64_matrix | la_random(3, 2, id)",
                "f32_matrix | la_random(id % 4, 2, id, 'float')",
                "c128_matrix | la_complex(la_random(2, 2, id), la_random(2, 2, -id))",
                "f64_stack | la_stack(la_random(12, 2, id).values, array(2, 3), 2, 2)",
                "c64_stack | la_cast(la_complex(la_stack(array(la_eye(2), la_eye(2))), la_random(2, 2, id)), 'float')"
            })
    void survivesParquetAndGivesTheSameResults(String field, String matrix, @TempDir Path folder) {
        String path = folder.resolve("packed").toString();
        Dataset<Row> plain = sql("SELECT " + matrix + " a FROM range(0, 20, 1, 1)");
        plain.selectExpr("la_pack(a) a").write().parquet(path);
        Dataset<Row> packed = SPARK.read().parquet(path);

        assertThat(packed.schema().catalogString()).isEqualTo("struct<a:struct<" + field + ":binary>>");
        assertThat(packed.selectExpr("la_unpack(a)").collectAsList()).isEqualTo(plain.collectAsList());
        String[] calls = {"la_svd(a)", "la_add(a, 1)", "la_unpack(la_pack(la_qr(a).r))"};
        assertThat(packed.selectExpr(calls).collectAsList())
                .isEqualTo(plain.selectExpr(calls).collectAsList());
    }

    @Test
    void theBytesOfVersionOneNeverChange() {
        String stored = "0101" + "01000000" + "01000000" + "02000000" + "01000000" + ONE + "00000000000000C0";
        assertThat(value("hex(la_pack(array(array(array(1), array(-2)))).f64_stack)"))
                .isEqualTo(stored);
        assertThat(value("la_unpack(named_struct('f64_stack', x'" + stored + "'))"))
                .isEqualTo("{[1], 2, 1, [1.0, -2.0]}");
    }

    @Test
    void widensBesideAWiderArgument() {
        String sum = "la_add(la_pack(la_eye(1, 'float')), array(2d))";
        assertThat(type(sum)).contains("array<double>");
        assertThat(value(sum)).isEqualTo("{1, 1, [3.0]}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0201000000000100000001000000" + ONE + " | has format version 2",
                "0100000000000100000002000000" + ONE + " | is not the f64_matrix",
                "010100000000FFFFFF7FFFFFFF7F" + ONE + " | bytes of entries, not 8",
                "010100000000FFFFFFFF01000000" + ONE + " | rows must be from 0",
                "0101FFFFFF7F0100000001000000" + ONE + " | end inside its header",
                "01 | end inside its header"
            })
    void damagedBytesAreRefusedWithTheCause(String bytes, String cause) {
        assertThatThrownBy(() -> value("la_unpack(named_struct('f64_matrix', x'" + bytes + "'))"))
                .hasMessageContainingAll("SHEAF_MALFORMED_VALUE", cause);
    }
}
