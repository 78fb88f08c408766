package dev.assay.internal.render;

import dev.assay.spi.render.Cell;

/** A terminal's colours, if they are wanted. */
record Style(boolean colour) {
    String in(Cell.Tone tone, String text) {
        return switch (tone) {
            case STRONG, BEST -> paint("1", text);
            case FAINT, CODE -> paint("2", text);
            case GOOD -> paint("32", text);
            case BAD -> paint("31", text);
            default -> text;
        };
    }

    String paint(String code, String text) {
        return colour && !text.isEmpty() && !code.isEmpty() ? "\033[" + code + "m" + text + "\033[0m" : text;
    }
}
