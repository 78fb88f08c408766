package dev.assay.spi.render;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's cell, or a piece of a line. It is immutable. */
public final class Cell {
    /** Decides how a cell is aligned, and where it goes in a line that has to wrap. */
    public enum Role {
        PLACE,
        CLUSTER,
        NAME,
        FIGURE,
        TEXT,
        PLOT,
        VERDICT
    }

    /** How a cell stands out. {@code BEST} is for the best figure of a column. */
    public enum Tone {
        PLAIN,
        STRONG,
        BEST,
        FAINT,
        GOOD,
        BAD,
        CODE,
        TAG,
        EXCERPT
    }

    private final String text;
    private final Role role;
    private final Tone tone;
    private final String remark;
    private final List<String> offsets;
    private final String link;
    private final @Nullable Plot plot;

    private Cell(
            String text, Role role, Tone tone, String remark, List<String> offsets, String link, @Nullable Plot plot) {
        this.text = text;
        this.role = role;
        this.tone = tone;
        this.remark = remark;
        this.offsets = offsets;
        this.link = link;
        this.plot = plot;
    }

    /** Returns a cell of text. */
    public static Cell text(String text) {
        return new Cell(text, Role.TEXT, Tone.PLAIN, "", List.of(), "", null);
    }

    /** Returns a cell with a formatted number, which holds none of a user's text. */
    public static Cell figure(String text) {
        return text(text).as(Role.FIGURE);
    }

    /** Returns a cell that only a page draws. */
    public static Cell of(Plot plot) {
        return new Cell("", Role.PLOT, Tone.PLAIN, "", List.of(), "", plot);
    }

    /** Returns this cell in another role. */
    public Cell as(Role other) {
        return new Cell(text, other, tone, remark, offsets, link, plot);
    }

    /** Returns this cell in another tone. */
    public Cell in(Tone other) {
        return new Cell(text, role, other, remark, offsets, link, plot);
    }

    /** Returns this cell with a remark in small print. If that is an interval, its ends' signed offsets follow. */
    public Cell with(String small, String... lowAndHigh) {
        return new Cell(text, role, tone, small, List.of(lowAndHigh), link, plot);
    }

    /** Returns this cell as a link to a section of the page. */
    public Cell linkedTo(String anchor) {
        return new Cell(text, role, tone, remark, offsets, anchor, plot);
    }

    public String text() {
        return text;
    }

    public Role role() {
        return role;
    }

    public boolean alignRight() {
        return role == Role.FIGURE || role == Role.PLACE || role == Role.CLUSTER;
    }

    public Tone tone() {
        return tone;
    }

    public String remark() {
        return remark;
    }

    public List<String> offsets() {
        return offsets;
    }

    public String link() {
        return link;
    }

    public @Nullable Plot plot() {
        return plot;
    }
}
