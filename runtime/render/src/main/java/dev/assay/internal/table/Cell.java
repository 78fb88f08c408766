package dev.assay.internal.table;

/** A table's cell. Its text is raw: whoever draws it must make it safe. */
public record Cell(String text, boolean alignRight, Tone tone) {
    public enum Tone {
        PLAIN,
        STRONG,
        FAINT,
        GOOD,
        BAD
    }

    public static Cell text(String text) {
        return new Cell(text, false, Tone.PLAIN);
    }

    public static Cell figure(String text) {
        return new Cell(text, true, Tone.PLAIN);
    }

    public Cell in(Tone other) {
        return new Cell(text, alignRight, other);
    }
}
