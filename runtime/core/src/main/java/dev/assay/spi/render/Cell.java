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
    private Role role;
    private Tone tone = Tone.PLAIN;
    private String remark = "";
    private List<String> offsets = List.of();
    private String link = "";
    private @Nullable Plot plot;

    private Cell(String text, Role role) {
        this.text = text;
        this.role = role;
    }

    /** Returns a cell of text. */
    public static Cell text(String text) {
        return new Cell(text, Role.TEXT);
    }

    /** Returns a cell with a formatted number, which holds none of a user's text. */
    public static Cell figure(String text) {
        return new Cell(text, Role.FIGURE);
    }

    /** Returns a cell that only a page draws. */
    public static Cell of(Plot plot) {
        Cell cell = new Cell("", Role.PLOT);
        cell.plot = plot;
        return cell;
    }

    /** Returns this cell in another role. */
    public Cell as(Role other) {
        Cell cell = copy();
        cell.role = other;
        return cell;
    }

    /** Returns this cell in another tone. */
    public Cell in(Tone other) {
        Cell cell = copy();
        cell.tone = other;
        return cell;
    }

    /** Returns this cell with a remark in small print. If that is an interval, its ends' signed offsets follow. */
    public Cell with(String small, String... lowAndHigh) {
        Cell cell = copy();
        cell.remark = small;
        cell.offsets = List.of(lowAndHigh);
        return cell;
    }

    /** Returns this cell as a link to a section of the page. */
    public Cell linkedTo(String anchor) {
        Cell cell = copy();
        cell.link = anchor;
        return cell;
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

    private Cell copy() {
        Cell cell = new Cell(text, role);
        cell.tone = tone;
        cell.remark = remark;
        cell.offsets = offsets;
        cell.link = link;
        cell.plot = plot;
        return cell;
    }
}
