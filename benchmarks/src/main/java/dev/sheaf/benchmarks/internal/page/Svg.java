package dev.sheaf.benchmarks.internal.page;

import java.util.ArrayList;
import java.util.List;

/** A drawing whose x is a percentage and whose y is in pixels, so that its text keeps its size on a narrow screen. */
final class Svg {
    private final List<Markup> parts = new ArrayList<>();

    void title(double y, String text) {
        parts.add(Markup.of("<text y=\"%.1f\" font-size=\"14\" font-weight=\"600\">%s</text>", y, text));
    }

    /** @param anchor start, middle or end */
    void text(double x, double y, String anchor, String text) {
        parts.add(Markup.of(
                "<text x=\"%.2f%%\" y=\"%.1f\" dy=\".35em\" text-anchor=\"%s\">%s</text>", x, y, anchor, text));
    }

    void bar(double x, double y, double width, Ink ink) {
        parts.add(Markup.of(
                "<rect x=\"%.2f%%\" y=\"%.1f\" width=\"%.2f%%\" height=\"16\" rx=\"2\" fill=\"%s\"/>",
                x, y - 8, width, ink.color()));
    }

    void dot(double x, double y, Ink ink) {
        parts.add(Markup.of(
                "<circle cx=\"%.2f%%\" cy=\"%.1f\" r=\"4\" fill=\"%s\" fill-opacity=\".8\"/>", x, y, ink.color()));
    }

    void line(double x1, double y1, double x2, double y2, Ink ink) {
        parts.add(Markup.of(
                "<line x1=\"%.2f%%\" y1=\"%.1f\" x2=\"%.2f%%\" y2=\"%.1f\" stroke=\"%s\" stroke-width=\"%s\"/>",
                x1, y1, x2, y2, ink.color(), ink == Ink.FAINT ? 0.5 : 2));
    }

    Markup inline(int height, String description) {
        return Markup.of(
                "<svg role=\"img\" aria-label=\"%s\" width=\"100%%\" height=\"%d\" font-size=\"12\" fill=\"currentColor\">%s</svg>",
                description, height, parts);
    }

    /** A file of its own, on white. */
    static Markup document(Markup inline, int height) {
        return Markup.of("""
                <svg xmlns="http://www.w3.org/2000/svg" width="720" height="%1$d" viewBox="0 0 720 %1$d" color="#1c232b" font-family="system-ui, sans-serif">
                <rect width="720" height="%1$d" rx="6" fill="#fff"/>
                <svg x="16" y="16" width="688">%2$s</svg>
                </svg>""", height + 24, inline);
    }
}
