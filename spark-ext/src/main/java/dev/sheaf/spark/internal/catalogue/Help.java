package dev.sheaf.spark.internal.catalogue;

import java.util.function.Function;
import java.util.stream.Collectors;

/** The catalogue as text, for {@code DESCRIBE FUNCTION} and the reference page. */
public final class Help {
    private Help() {}

    /** Signatures and summaries, a line each. */
    public static String usage(String name) {
        return each(name, "\n", definition -> definition.signature() + " - " + definition.summary());
    }

    public static String arguments(String name) {
        return "\n    Arguments:\n"
                + each(name, "", definition -> definition.parameters().stream()
                        .map(parameter -> "      * " + parameter.name() + " - " + describe(parameter) + "\n")
                        .collect(Collectors.joining("", "", "      Returns: " + definition.returns() + "\n")));
    }

    public static String examples(String name) {
        return "\n    Examples:\n"
                + each(
                        name,
                        "",
                        definition ->
                                "      > " + definition.example() + ";\n       " + definition.exampleResult() + "\n");
    }

    /** A function's section of the reference page. */
    public static String markdown(String name) {
        return "## " + name + "\n\n"
                + each(
                        name,
                        "\n",
                        definition -> "`" + definition.signature() + "`\n\n" + definition.summary() + "\n\n"
                                + definition.parameters().stream()
                                        .map(parameter -> "- `" + parameter.name() + "`: " + describe(parameter) + "\n")
                                        .collect(Collectors.joining())
                                + "\nReturns: " + definition.returns() + "\n\n```sql\n" + definition.example()
                                + ";\n-- "
                                + definition.exampleResult() + "\n```\n");
    }

    private static String describe(Parameter parameter) {
        return parameter.kind() == Parameter.Kind.CHOICE
                ? "Takes " + parameter.allowed() + ". " + parameter.help()
                : parameter.help();
    }

    private static String each(String name, String separator, Function<Definition, String> text) {
        return Catalogue.signatures(name).stream().map(text).collect(Collectors.joining(separator));
    }
}
