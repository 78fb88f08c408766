package dev.assay.internal.page;

import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Cell.Role;
import dev.assay.spi.render.Figures;
import dev.assay.spi.render.Plot;
import dev.assay.spi.render.Table;
import dev.assay.spi.render.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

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

    /** A cell's markup, with the width that it needs. */
    private record Content(String markup, int width) {}

    private final List<Cell> header;
    private final int[] widths;
    private final Html head = new Html();
    private final Html body = new Html();

    /** The first column names the line. If no line shows the plots' scale, the header does. */
    private TableHtml(List<List<Cell>> lines, boolean scaleInHeader) {
        header = new ArrayList<>(lines.get(0));
        widths = new int[header.size()];
        for (int i = 0; i < widths.length; i++) {
            Cell title =
                    i == 0 && header.get(i).role() == Role.TEXT ? header.get(i).as(Role.NAME) : header.get(i);
            Plot plot = scaleInHeader ? lines.get(1).get(i).plot() : null;
            int longestWord = Stream.of(title.text().split(" ", -1))
                    .mapToInt(String::length)
                    .max()
                    .orElse(0);
            header.set(i, title);
            widths[i] = longestWord * SMALL_CHARACTER;
            head.raw("<th class=is-" + Html.classOf(title.role()) + ">")
                    .text(title.text())
                    .raw(plot == null ? "" : scale(plot));
        }
    }

    /** Draws lines for as long as they fit a number of bytes, which the metrics share, and says how many did not. */
    static void draw(Table table, int budget, Html out) {
        List<List<Cell>> lines = table.lines(true);
        int metricsLeft = Collections.frequency(table.kinds(), Table.Line.METRIC);
        boolean wholeMetrics = table.items().equals("metrics");
        TableHtml html = new TableHtml(lines, metricsLeft == 0);
        int limit = budget;
        int omitted = 0;
        for (int line = 1; line < lines.size(); line++) {
            Table.Line kind = table.kinds().get(line);
            boolean isTitle = kind == Table.Line.METRIC;
            int used = html.body.bytes();
            if (isTitle) {
                limit = !wholeMetrics ? used + (budget - used) / metricsLeft-- : used < budget ? Integer.MAX_VALUE : 0;
            }
            if (used < limit || (isTitle && !wholeMetrics)) {
                html.add(kind, lines.get(line));
            } else if (isTitle == wholeMetrics) {
                omitted++;
            }
        }
        // The width reaches page.css as a font size, as a container query can read that but no variable.
        int width = Arrays.stream(html.widths).sum() + PADDING * html.widths.length;
        out.raw("<div class=fluid style=font-size:" + width / 10 + "px><table><tr class=titles>" + html.head + html.body
                + "</table></div>");
        out.omitted(omitted, table.items());
    }

    private void add(Table.Line kind, List<Cell> line) {
        body.raw(kind == Table.Line.PLAIN ? "<tr>" : "<tr class=" + Html.classOf(kind) + ">");
        for (int i = 0; i < line.size(); i++) {
            Role role = header.get(i).role();
            Content content = content(line.get(i), kind == Table.Line.METRIC);
            String title =
                    " data-title='" + Html.escape(Texts.shorten(header.get(i).text(), 60)) + "'";
            // The estimate of the table's width has room for all of a short name, if its characters are narrow.
            boolean isShort = role == Role.NAME
                    && content.width() < WRAPPED_TEXT
                    && content.markup().chars().allMatch(c -> c < 0x80);
            body.raw("<td class=" + (isShort ? "'is-name short'" : "is-" + Html.classOf(role))
                    + (role == Role.FIGURE || role == Role.TEXT ? title : "") + ">" + content.markup());
            widths[i] = Math.max(widths[i], role == Role.VERDICT ? VERDICT : content.width());
        }
    }

    private static Content content(Cell cell, boolean isTitle) {
        Plot plot = cell.plot();
        if (plot != null) {
            return new Content(isTitle ? scale(plot) : dot(plot, cell.tone()), LEAST_PLOT);
        }
        if (cell.text().isEmpty()) {
            return new Content("", 0);
        }
        Html html = isTitle
                ? new Html().link(cell)
                : new Html().element(Html.tag("bdi", cell.tone()), Texts.shorten(cell.text(), LONGEST_TEXT));
        if (!cell.remark().isEmpty()) {
            html.element("small", Texts.shorten(cell.remark(), LONGEST_TEXT));
        }
        int width = isTitle
                ? 0
                : Math.max(cell.text().length() * CHARACTER, cell.remark().length() * SMALL_CHARACTER);
        return new Content(html.toString(), cell.alignRight() ? width : Math.min(width, WRAPPED_TEXT));
    }

    private static String scale(Plot plot) {
        Html html = new Html().raw("<div class=scale>");
        plot.labels().forEach(label -> html.element("span", label));
        return html + "</div>";
    }

    /** The figures stand beside the drawing, so a screen reader can pass over it. */
    private static String dot(Plot plot, Cell.Tone tone) {
        double[] at = plot.places();
        return "<div class='plot " + (plot.marksZero() ? "zero " : "") + Html.classOf(tone) + "' aria-hidden=true>"
                + (Double.isNaN(at[1] + at[2])
                        ? ""
                        : "<i style='left:" + percent(at[1]) + ";right:" + percent(1 - at[2]) + "'></i>")
                + (Double.isNaN(at[0]) ? "" : "<b style='left:" + percent(at[0]) + "'></b>") + "</div>";
    }

    private static String percent(double share) {
        return Figures.fixed(100 * share, 1) + "%";
    }
}
