/** Tables, plots and a self-contained HTML page. All text reaches them through {@code Markup}, which escapes it. */
package dev.sheaf.benchmarks.internal.page;
