package dev.sheaf.cli.internal;

/** How a command prints its results. */
enum Format {
    TABLE,
    JSON
}
