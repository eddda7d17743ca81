package dev.sheaf.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlScriptTest {
    @Test
    void emptyStatementsAreIgnored() {
        assertThat(SqlScript.statements("\uFEFF;; select 1 ;\r\n-- nothing;\r\n/* here; */; select 2"))
                .containsExactly("select 1", "select 2");
        assertThat(SqlScript.statements("")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select 'a;b'",
                "select \"a;\\\"b\"",
                "select 1 `a;b`",
                "select r'\\'",
                "select /* a; /* b; */ c; */ 1",
                "select -- it's;\n 1",
                "select '\uD83D\uDE00;ß'"
            })
    void quotedSemicolonsStay(String statement) {
        assertThat(SqlScript.statements(statement + ";" + statement)).containsExactly(statement, statement);
    }

    @Test
    void anUnclosedCommentIsLeftForSparkToRefuse() {
        assertThat(SqlScript.statements("select 1; /* select 2;")).containsExactly("select 1", "/* select 2;");
    }
}
