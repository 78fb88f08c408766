package dev.assay.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Rows of cells, laid out for a terminal or as Markdown. Cell text is made safe for either here. */
final class Table {
    /** {@code paint} is an SGR code, or empty. */
    record Cell(String text, boolean alignRight, String paint) {
        static Cell text(String text) {
            return new Cell(text, false, "");
        }

        static Cell figure(String text) {
            return new Cell(text, true, "");
        }

        Cell bold() {
            return new Cell(text, alignRight, "1");
        }

        Cell dim() {
            return new Cell(text, alignRight, "2");
        }

        Cell greenOrRed(boolean good) {
            return new Cell(text, alignRight, good ? "32" : "31");
        }
    }

    private final List<String> header;
    private final List<List<Cell>> rows = new ArrayList<>();

    Table(List<String> header) {
        this.header = header;
    }

    void add(List<Cell> row) {
        rows.add(row);
    }

    /** Leaves out the columns that are empty in every row. */
    String toText(Style style, String indent) {
        List<List<Cell>> lines = withHeader();
        int[] widths = new int[header.size()];
        for (List<Cell> line : lines) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] =
                        Math.max(widths[i], width(Style.printable(line.get(i).text())));
            }
        }
        List<Integer> columns = filledColumns();
        StringBuilder text = new StringBuilder();
        for (List<Cell> line : lines) {
            StringJoiner cells = new StringJoiner("  ", indent, "");
            for (int i : columns) {
                Cell cell = line.get(i);
                String safe = Style.printable(cell.text());
                String padding = " ".repeat(widths[i] - width(safe));
                cells.add(
                        cell.alignRight()
                                ? padding + style.paint(cell.paint(), safe)
                                : style.paint(cell.paint(), safe) + padding);
            }
            text.append(cells.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }

    String toMarkdown() {
        List<Integer> columns = filledColumns();
        StringBuilder text = new StringBuilder();
        boolean first = true;
        for (List<Cell> line : withHeader()) {
            StringJoiner cells = new StringJoiner(" | ", "| ", " |\n");
            StringJoiner rule = new StringJoiner("|", "|", "|\n");
            for (int i : columns) {
                Cell cell = line.get(i);
                cells.add(Markdown.text(cell.text()));
                rule.add(cell.alignRight() ? "---:" : "---");
            }
            text.append(cells).append(first ? rule : "");
            first = false;
        }
        return text.toString();
    }

    private List<List<Cell>> withHeader() {
        List<Cell> titles = new ArrayList<>();
        for (int i = 0; i < header.size(); i++) {
            titles.add(new Cell(
                    header.get(i),
                    !rows.isEmpty() && rows.get(rows.size() - 1).get(i).alignRight(),
                    "2"));
        }
        List<List<Cell>> lines = new ArrayList<>(List.of(titles));
        lines.addAll(rows);
        return lines;
    }

    private List<Integer> filledColumns() {
        List<Integer> columns = new ArrayList<>();
        for (int i = 0; i < header.size(); i++) {
            boolean filled = false;
            for (List<Cell> row : rows) {
                filled |= !row.get(i).text().isEmpty();
            }
            if (filled) {
                columns.add(i);
            }
        }
        return columns;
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
