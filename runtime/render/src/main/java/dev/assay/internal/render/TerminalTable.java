package dev.assay.internal.render;

import dev.assay.spi.render.Cell;
import dev.assay.spi.render.Table;
import dev.assay.spi.render.Texts;
import java.util.List;
import java.util.StringJoiner;

/** Lays a table out in columns of a fixed-width font. */
final class TerminalTable {
    private TerminalTable() {}

    static String render(Table table, Style style, String indent) {
        List<List<Cell>> lines = table.lines(false);
        int[] widths = new int[lines.get(0).size()];
        int[] intervalWidths = new int[widths.length];
        for (List<Cell> line : lines) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] =
                        Math.max(widths[i], width(Texts.printable(line.get(i).text())));
                intervalWidths[i] =
                        Math.max(intervalWidths[i], line.get(i).remark().length());
            }
        }
        StringBuilder text = new StringBuilder();
        for (List<Cell> line : lines) {
            StringJoiner cells = new StringJoiner("  ", indent, "");
            for (int i = 0; i < widths.length; i++) {
                Cell cell = line.get(i);
                String safe = Texts.printable(cell.text());
                String padding = " ".repeat(widths[i] - width(safe));
                String interval = intervalWidths[i] == 0
                        ? ""
                        : " " + style.in(Cell.Tone.FAINT, cell.remark())
                                + " ".repeat(intervalWidths[i] - cell.remark().length());
                cells.add(
                        cell.alignRight()
                                ? padding + style.in(cell.tone(), safe) + interval
                                : style.in(cell.tone(), safe) + padding);
            }
            text.append(cells.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }

    /** Counts terminal columns: two for CJK and emoji, none for a combining mark. */
    static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            i += Character.charCount(c);
            int type = Character.getType(c);
            boolean wide = (c >= 0x1100 && c <= 0x115F)
                    || (c >= 0x2E80 && c <= 0xA4CF)
                    || (c >= 0xAC00 && c <= 0xD7A3)
                    || (c >= 0xF900 && c <= 0xFAFF)
                    || (c >= 0xFF00 && c <= 0xFF60)
                    || (c >= 0x1F300 && c <= 0x3FFFF);
            width += type == Character.NON_SPACING_MARK || type == Character.FORMAT ? 0 : wide ? 2 : 1;
        }
        return width;
    }
}
