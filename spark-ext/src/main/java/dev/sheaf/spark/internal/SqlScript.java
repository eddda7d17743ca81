package dev.sheaf.spark.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;

/** Splits a script into statements with Spark's own lexer, so that semicolons in strings, names and comments stay. */
public final class SqlScript {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private SqlScript() {}

    public static List<String> statements(String script) {
        int[] text = script.substring(script.startsWith(BYTE_ORDER_MARK) ? 1 : 0)
                .codePoints()
                .toArray();
        // The lexer knows only upper case, as in R'raw\'.
        int[] upper = Arrays.stream(text).map(Character::toUpperCase).toArray();
        SqlBaseLexer lexer = new SqlBaseLexer(CharStreams.fromString(new String(upper, 0, upper.length)));
        lexer.removeErrorListeners();
        List<String> statements = new ArrayList<>();
        int start = -1;
        Token token;
        do {
            token = lexer.nextToken();
            boolean ends = token.getType() == Token.EOF || token.getText().equals(";");
            if (ends && start >= 0) {
                statements.add(new String(text, start, token.getStartIndex() - start).strip());
                start = -1;
            } else if (!ends
                    && start < 0
                    && (token.getChannel() == Token.DEFAULT_CHANNEL || lexer.has_unclosed_bracketed_comment)) {
                start = token.getStartIndex();
            }
        } while (token.getType() != Token.EOF);
        return statements;
    }
}
