package dev.assay.internal.xlsx;

import dev.assay.spi.format.Unreadable;
import dev.assay.spi.format.support.Limits;
import dev.assay.spi.format.support.Records;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet, as cells. A cell that is not stored is empty. */
final class Sheet implements Records {
    /** Excel and openpyxl cut a longer text to this many characters. */
    private static final int LONGEST_TEXT = 32_767;

    private final Workbook workbook;
    private final String title;
    private final Part part;
    private final long size;
    private final MergedCells merged;
    private final Closeable alsoClosed;
    private int row;
    private int width;

    Sheet(Workbook workbook, String title, String path, MergedCells merged, Closeable alsoClosed) throws IOException {
        this.alsoClosed = alsoClosed;
        this.workbook = workbook;
        this.title = title;
        this.merged = merged;
        this.size = workbook.archive.size(path);
        this.part = workbook.archive.part(path);
    }

    @Override
    public @Nullable Entry next() throws IOException {
        try {
            return part.find("row") ? readRow() : null;
        } catch (NumberFormatException e) {
            throw Part.damaged(workbook.archive.name);
        }
    }

    private Entry readRow() throws IOException {
        int previous = row;
        row = part.attribute("r").isEmpty() ? row + 1 : Integer.parseInt(part.attribute("r"));
        if (row <= previous) {
            throw Part.damaged(workbook.archive.name);
        }
        List<@Nullable Object> cells = new ArrayList<>(width);
        long bytes = 0;
        int column = -1;
        for (int outer = part.depth(); part.nextInside(outer); ) {
            if (part.name().equals("c")) {
                column = part.attribute("r").isEmpty() ? column + 1 : column(part.attribute("r"));
                if (column >= Limits.COLUMNS) {
                    throw Limits.tooManyColumns(place(row));
                }
                Object value = readCell();
                bytes += value instanceof String text ? text.length() : 0;
                if (bytes > Limits.ROW_BYTES) {
                    throw Limits.rowTooLong(place(row));
                }
                if (!"".equals(value)) {
                    put(cells, column, value);
                }
            }
        }
        if (!cells.isEmpty()) {
            merged.fill(row, cells);
            width = Math.max(width, cells.size());
            while (cells.size() < width) {
                cells.add("");
            }
        }
        return Entry.cells(cells, row, bytes + 16L * cells.size());
    }

    private Object readCell() throws IOException {
        String type = part.attribute("t");
        String style = part.attribute("s");
        String value = null;
        boolean formula = false;
        for (int outer = part.depth(); part.nextInside(outer); ) {
            switch (part.name()) {
                case "v" -> value = part.text();
                case "is" -> value = part.richText();
                case "f" -> formula = true;
                default -> {}
            }
        }
        if (value == null || value.isEmpty()) {
            return formula && (value == null || !type.equals("str"))
                    ? new Unreadable("a formula without a result, as pandas writes for a text that starts with \"=\"."
                            + " Save the rows as CSV or Parquet; for a real formula, save the file in a spreadsheet.")
                    : "";
        }
        return switch (type) {
            case "s" -> text(shared(Integer.parseInt(value.strip())));
            case "str", "inlineStr", "d" -> text(value);
            case "b" -> value.equals("1") || value.equals("true");
            case "e" -> new Unreadable("the error " + value + ". Mend the cell's formula, or format it as text.");
            default -> workbook.styles.value(value, style.isEmpty() ? 0 : Integer.parseInt(style));
        };
    }

    private String shared(int index) {
        if (index < 0 || index >= workbook.strings.size()) {
            throw Part.damaged(workbook.archive.name);
        }
        return workbook.strings.get(index);
    }

    private static Object text(String text) {
        return text.length() >= LONGEST_TEXT
                        && (text.length() == LONGEST_TEXT || text.codePointCount(0, text.length()) == LONGEST_TEXT)
                ? new Unreadable(
                        "32,767 characters, where a workbook cuts a longer text. Save the rows as CSV or Parquet.")
                : text;
    }

    @Override
    public String place(long number) {
        return workbook.archive.name + ", sheet \"" + title + "\", row " + number;
    }

    @Override
    public long position() {
        return part.position();
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public void close() throws IOException {
        try (alsoClosed) {
            part.close();
        }
    }

    static void put(List<@Nullable Object> cells, int column, Object value) {
        while (cells.size() <= column) {
            cells.add("");
        }
        cells.set(column, value);
    }

    /** Returns the column of a name such as {@code AB12}, counting from 0. */
    static int column(String cell) {
        int letters = countLetters(cell);
        if (letters < 1 || letters > 3) {
            throw new NumberFormatException(cell);
        }
        int column = 0;
        for (int i = 0; i < letters; i++) {
            column = 26 * column + cell.charAt(i) - 'A' + 1;
        }
        return column - 1;
    }

    static int row(String cell) {
        return Integer.parseInt(cell.substring(countLetters(cell)));
    }

    private static int countLetters(String cell) {
        int count = 0;
        while (count < cell.length() && cell.charAt(count) >= 'A' && cell.charAt(count) <= 'Z') {
            count++;
        }
        return count;
    }
}
