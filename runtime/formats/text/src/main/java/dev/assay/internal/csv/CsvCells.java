package dev.assay.internal.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import dev.assay.internal.bytes.StrictReader;
import dev.assay.internal.records.Records;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.Limits;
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

    /** The first line where a quoted cell of a TSV holds what may be whole rows, or 0. */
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
        } catch (BadInputException e) {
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
            if (e.getCause() instanceof BadInputException cause) {
                throw cause;
            }
            if (e.getCause() instanceof Error cause) {
                throw cause;
            }
            quoting = quoting == Quoting.UNKNOWN ? Quoting.PLAIN : quoting;
            throw new BadInputException(place(line)
                    + ": a double quote is never closed, or text follows the closing one."
                    + " Put quotes around the whole cell, and write each quote inside it twice."
                    + (dialect.separator() == '\t' ? " If quotes are just text, pass --input-format tsv-raw." : ""));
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
    public Map<String, String> warnings() {
        return swallowingLine == 0
                ? Map.of()
                : Map.of(
                        "quote-spans-rows",
                        place(swallowingLine)
                                + ": a quoted cell holds tabs and line breaks, so it may have swallowed rows."
                                + " If quotes are just text, pass --input-format tsv-raw; if not, --input-format tsv.");
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    private final class Collector extends AbstractBaseCsvCallbackHandler<Entry> {
        private List<@Nullable Object> cells = new ArrayList<>();
        private long bytes;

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
            if (quoted
                    && swallowingLine == 0
                    && dialect.guessed()
                    && cell.indexOf('\t') >= 0
                    && cell.indexOf('\n') >= 0) {
                swallowingLine = line;
            }
            // A file that was given Windows' line ends has them inside its cells too.
            cell = quoted && dialect.crlf() ? cell.replace("\r\n", "\n") : cell;
            cells.add(dialect.padded() && !quoted ? cell.strip() : cell);
            bytes += length + 16;
        }

        @Override
        protected Entry buildRecord() {
            return Entry.cells(cells, line, bytes);
        }
    }
}
