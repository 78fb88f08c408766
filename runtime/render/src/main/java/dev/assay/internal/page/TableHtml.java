package dev.assay.internal.page;

import dev.assay.internal.table.Cell;
import dev.assay.internal.table.Table;
import dev.assay.internal.table.TokenText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Draws a table that never needs scrolling. Where its columns would not fit, each line wraps instead: the name and the
 * verdict first, then the plot, then the figures under their headings.
 */
final class TableHtml {
    private static final int LONGEST_TEXT = 200;

    // A table's width is estimated in pixels, for the widest of the usual fonts.
    private static final int CHARACTER = 9;
    private static final int SMALL_CHARACTER = 7;
    private static final int PADDING = 14;
    private static final int WRAPPED_TEXT = 120;
    private static final int VERDICT = 160;
    private static final int LEAST_PLOT = 190;

    /** Decides how a column is aligned, and where it goes in a line that wraps. */
    enum Role {
        PLACE,
        CLUSTER,
        NAME,
        FIGURE,
        TEXT,
        PLOT,
        VERDICT
    }

    /** A cell's content, with the width that it needs. */
    record Content(String markup, int width) {
        static final Content NONE = new Content("", 0);

        static Content of(Cell cell) {
            return of(cell, cell.ends());
        }

        /** {@code small} goes under the cell's own text. */
        static Content of(Cell cell, String small) {
            if (cell.text().isEmpty()) {
                return NONE;
            }
            Html html = new Html()
                    .element(
                            cell.tone() == Cell.Tone.PLAIN ? "bdi" : "bdi class=" + classOf(cell.tone()),
                            TokenText.shorten(cell.text(), LONGEST_TEXT));
            if (!small.isEmpty()) {
                html.element("small", TokenText.shorten(small, LONGEST_TEXT));
            }
            int width = Math.max(cell.text().length() * CHARACTER, small.length() * SMALL_CHARACTER);
            return new Content(html.toString(), cell.alignRight() ? width : Math.min(width, WRAPPED_TEXT));
        }

        static Content plot(String markup) {
            return new Content(markup, LEAST_PLOT);
        }
    }

    /** A column's {@code title} labels its figures in lines that wrap, and {@code head} is drawn above it otherwise. */
    record Column(String title, Role role, Content head) {
        Column(String title, Role role) {
            this(title, role, new Content(new Html().text(title).toString(), longestWord(title) * SMALL_CHARACTER));
        }

        private static int longestWord(String title) {
            return Arrays.stream(title.split(" ", -1))
                    .mapToInt(String::length)
                    .max()
                    .orElse(0);
        }
    }

    private final List<Column> columns;
    private final int[] widths;
    private final Html body = new Html();

    TableHtml(List<Column> columns) {
        this.columns = columns;
        this.widths = columns.stream().mapToInt(column -> column.head().width()).toArray();
    }

    /** Draws a table's lines for as long as they fit a number of bytes, and says how many did not. */
    static void draw(Table table, int budget, Html out) {
        List<List<Cell>> lines = table.lines();
        TableHtml html = new TableHtml(columns(lines.get(0)));
        int line = 1;
        for (; line < lines.size() && html.bytes() < budget; line++) {
            html.add("", lines.get(line).stream().map(Content::of).toList());
        }
        html.draw(out);
        out.omitted(lines.size() - line, "lines");
    }

    /** The first column names the line. */
    static List<Column> columns(List<Cell> header) {
        List<Column> columns = new ArrayList<>();
        for (Cell cell : header) {
            columns.add(new Column(
                    cell.text(), cell.alignRight() ? Role.FIGURE : columns.isEmpty() ? Role.NAME : Role.TEXT));
        }
        return columns;
    }

    static String classOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    void add(String style, List<Content> line) {
        body.raw(style.isEmpty() ? "<tr>" : "<tr class=" + style + ">");
        for (int i = 0; i < line.size(); i++) {
            Column column = columns.get(i);
            boolean labelled = column.role() == Role.FIGURE || column.role() == Role.TEXT;
            // The estimate of the table's width has room for all of a short name, if its characters are narrow.
            boolean isShort = column.role() == Role.NAME
                    && line.get(i).width() < WRAPPED_TEXT
                    && line.get(i).markup().chars().allMatch(c -> c < 0x80);
            body.raw("<td class=" + (isShort ? "'is-name short'" : "is-" + classOf(column.role()))
                    + (labelled ? " data-title='" + Html.escape(TokenText.shorten(column.title(), 60)) + "'>" : ">")
                    + line.get(i).markup());
            widths[i] = Math.max(
                    widths[i],
                    column.role() == Role.VERDICT ? VERDICT : line.get(i).width());
        }
    }

    int bytes() {
        return body.bytes();
    }

    /** Passes the table's width to page.css as a font size, as a container query can read that but no variable. */
    void draw(Html out) {
        int width = Arrays.stream(widths).sum() + PADDING * widths.length;
        out.raw("<div class=fluid style=font-size:" + width / 10 + "px><table><tr class=titles>");
        for (Column column : columns) {
            out.raw("<th class=is-" + classOf(column.role()) + ">"
                    + column.head().markup());
        }
        out.raw(body + "</table></div>");
    }
}
