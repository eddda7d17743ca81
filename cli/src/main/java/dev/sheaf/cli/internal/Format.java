package dev.sheaf.cli.internal;

import picocli.CommandLine.Option;

/** The flag that says how a command prints its results. */
final class Format {
    private enum Choice {
        TABLE,
        JSON
    }

    @Option(
            names = "--format",
            paramLabel = "table|json",
            description = "With json, each printed row is a line. Default: table.")
    private Choice choice = Choice.TABLE;

    boolean isJson() {
        return choice == Choice.JSON;
    }
}
