package dev.assay.internal.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import dev.assay.InputException;
import dev.assay.api.Message;
import dev.assay.spi.format.support.Limits;
import dev.assay.spi.format.support.Records;
import dev.assay.spi.format.support.StrictReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of delimited text, as cells. */
final class CsvCells implements Records {
    /** What the cells so far show about double quotes. */
    enum Quoting {
        UNKNOWN,
        ENCLOSING,
        PLAIN
    }

    private final String name;
    private final StrictReader text;
    private final long size;
    private final Dialect dialect;
    private final Iterator<Entry> rows;
    private Quoting quoting = Quoting.UNKNOWN;
    private long line = 1;

    /** The first line where a quoted cell holds what may be whole rows, or 0. */
    private long swallowingLine;

    CsvCells(String name, StrictReader text, long size, Dialect dialect, boolean lenient) {
        this.name = name;
        this.text = text;
        this.size = size;
        this.dialect = dialect;
        this.rows = dialect.parser(lenient).build(new Collector(), text).iterator();
    }

    /** Reads until a cell shows whether quotes enclose cells. */
    Quoting findQuoting() throws IOException {
        try {
            while (quoting == Quoting.UNKNOWN && next() != null) {
                // The collector looks at each cell.
            }
        } catch (InputException e) {
            if (quoting == Quoting.UNKNOWN) {
                throw e;
            }
        }
        return quoting;
    }

    @Override
    public @Nullable Entry next() throws IOException {
        try {
            return rows.hasNext() ? rows.next() : null;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (CsvParseException e) {
            if (e.getCause() instanceof InputException cause) {
                throw cause;
            }
            if (e.getCause() instanceof Error cause) {
                throw cause;
            }
            quoting = quoting == Quoting.UNKNOWN ? Quoting.PLAIN : quoting;
            throw new InputException(Message.of(
                    place(line)
                            + ": a double quote is never closed, or text follows the closing one."
                            + " Put quotes around the whole cell, and write each quote inside it twice.",
                    dialect.separator() == '\t'
                            ? Message.of(
                                    " If quotes are just text, pass ", Message.setting("input-format", "tsv-raw"), ".")
                            : ""));
        }
    }

    @Override
    public String place(long number) {
        return name + ", line " + number;
    }

    @Override
    public long position() {
        return text.position();
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public Map<String, Message> warnings() {
        return swallowingLine == 0
                ? Map.of()
                : Map.of(
                        "quote-spans-rows",
                        Message.of(
                                place(swallowingLine)
                                        + ": a quoted cell holds what look like rows, so a stray quote may have swallowed them."
                                        + " Write each quote in a text twice, inside quotes; if the cell is right, pass ",
                                Message.setting("input-format", "csv"),
                                "."));
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    private final class Collector extends AbstractBaseCsvCallbackHandler<Entry> {
        private List<@Nullable Object> cells = new ArrayList<>();
        private long bytes;
        private int widest;

        @Override
        protected void handleBegin(long startingLine) {
            line = startingLine;
            text.startRow(line);
            cells = new ArrayList<>(cells.size());
            bytes = 0;
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            if (index >= Limits.COLUMNS) {
                throw Limits.tooManyColumns(place(line));
            }
            String cell = new String(buffer, offset, length);
            if (quoting == Quoting.UNKNOWN && dialect.separator() == '\t') {
                boolean special = cell.indexOf('"') >= 0 || cell.indexOf('\n') >= 0 || cell.indexOf('\t') >= 0;
                // A writer that quotes would have enclosed a cell with a quote in it.
                quoting = !special ? Quoting.UNKNOWN : quoted ? Quoting.ENCLOSING : Quoting.PLAIN;
            }
            if (quoted && swallowingLine == 0 && dialect.guessed() && cell.indexOf('\n') >= 0) {
                checkForRows(cell, index);
            }
            // A file that was given Windows' line ends has them inside its cells too.
            cell = quoted && dialect.crlf() ? cell.replace("\r\n", "\n") : cell;
            cells.add(dialect.padded() && !quoted ? cell.strip() : cell);
            bytes += length + 16;
        }

        /** Scripts write a TSV without quoting, so there a stray quote is likely. In a CSV it is rare. */
        private void checkForRows(String cell, int column) {
            if (dialect.separator() != '\t') {
                swallowingLine = endsAsRowWould(cell, column) ? line : 0;
            } else if (cell.indexOf('\t') >= 0) {
                throw new InputException(Message.of(
                        place(line)
                                + ": a quoted cell holds tabs and line breaks, so a stray quote may have swallowed rows."
                                + " If quotes are just text, pass ",
                        Message.setting("input-format", "tsv-raw"),
                        "; if not, ",
                        Message.setting("input-format", "tsv"),
                        "."));
            }
        }

        /** Whether a cell's lines would fill the rest of its row, whole rows, and a last row up to the cell's column. */
        private boolean endsAsRowWould(String cell, int column) {
            List<String> lines = List.of(cell.split("\n", -1));
            for (int i = 0; i < lines.size(); i++) {
                int wanted = (i < lines.size() - 1 ? widest - 1 : column) - (i == 0 ? column : 0);
                if (!lines.get(i).isBlank() && separators(lines.get(i)) != wanted) {
                    return false;
                }
            }
            return widest > 1 && separators(cell) >= widest - 1;
        }

        /** A comma that a space follows is more likely part of a sentence. */
        private int separators(String text) {
            int count = 0;
            for (int i = text.indexOf(dialect.separator()); i >= 0; i = text.indexOf(dialect.separator(), i + 1)) {
                count += dialect.padded() || !text.startsWith(" ", i + 1) ? 1 : 0;
            }
            return count;
        }

        @Override
        protected Entry buildRecord() {
            widest = Math.max(widest, cells.size());
            return Entry.cells(cells, line, bytes);
        }
    }
}
