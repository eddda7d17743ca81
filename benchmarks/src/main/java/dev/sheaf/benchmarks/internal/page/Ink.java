package dev.sheaf.benchmarks.internal.page;

/** The colours of plots, which read on light and on dark, and to colour-blind eyes. */
public enum Ink {
    MAIN("#2a7de1"),
    OTHER("#e08a1e"),
    FAINT("#98a2ad");

    private final String color;

    Ink(String color) {
        this.color = color;
    }

    String color() {
        return color;
    }
}
