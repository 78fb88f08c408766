package dev.assay.internal.join;

import dev.assay.api.BadRowException;
import dev.assay.internal.fields.JoinIds;
import dev.assay.internal.fields.Side;
import dev.assay.internal.plaintext.DocumentRow;
import dev.assay.internal.plaintext.LineRows;
import dev.assay.internal.plaintext.TextDoubts;
import dev.assay.internal.rows.BadInputException;
import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.Chunk;
import dev.assay.internal.rows.ConcatenatedRows;
import dev.assay.internal.rows.PeekedRows;
import dev.assay.internal.rows.RawRow;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.rows.TextFormat;
import dev.assay.internal.tablefile.TableFile;
import dev.assay.internal.textfile.Markup;
import dev.assay.internal.textfile.TextFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The files of the predictions, or of one set of references. It finds out whether they are tables or lines of text. */
final class SideFiles implements Closeable {
    private final List<ByteSource> files;
    private final Side side;
    private final ReadOptions options;

    /** The first file, if the side is lines of text. */
    private @Nullable TextFile text;

    private @Nullable PeekedRows rows;

    /** {@code options} has a format only if it is meant for these files. */
    SideFiles(List<ByteSource> files, Side side, ReadOptions options) {
        this.files = files;
        this.side = side;
        this.options = options;
    }

    /** Looks at the first rows. {@code namedDocuments} gives each document its file's name as an id. */
    void inspect(boolean namedDocuments) throws IOException {
        ByteSource first = firstWithContent();
        TextFile start = TableFile.binaryFormat(first) == null ? new TextFile(first, options) : null;
        TextFormat named = options.format();
        if (start == null || (named != null && named.hasColumns())) {
            rows = tables();
        } else if (named == TextFormat.DOCUMENT) {
            rows = each(file -> new DocumentRow(file, options, side.textField(), namedDocuments));
        } else if (named == TextFormat.KALDI || named == TextFormat.TRN) {
            rows = lines(named);
        } else if (named == null && start.extension().equals("trn")) {
            rows = lines(TextFormat.TRN);
        } else if (named == null && Markup.isNamed(start)) {
            throw Markup.refusal(start.name());
        } else if (named != null || !opensAsTable(start)) {
            text = start;
        }
    }

    @Nullable
    TextFile text() {
        return text;
    }

    boolean isOneTextFile() {
        return text != null && files.size() == 1;
    }

    boolean hasNamedFormat() {
        return options.format() != null;
    }

    PeekedRows rows() {
        if (rows == null) {
            rows = lines(TextFormat.TEXT);
        }
        return rows;
    }

    /** Returns the first row that can be parsed, or one without columns if the first few cannot. */
    RawRow firstRow() throws IOException {
        List<RawRow> first = firstRows();
        return first.isEmpty() ? new RawRow(List.of()) : first.get(0);
    }

    @Override
    public void close() throws IOException {
        if (rows != null) {
            rows.close();
            rows = null;
        }
    }

    /** A model's answers may themselves be JSON or CSV, so a file is a table only if it has a column for its field. */
    private boolean opensAsTable(TextFile start) throws IOException {
        boolean promised = TextFormat.ofExtension(start.extension()) != null;
        boolean json = TableFile.isJsonDocument(start);
        boolean namesFields = TextDoubts.namesFields(start);
        boolean chosen = side.isChosenIn(options.columns());
        if (!promised && !json && !namesFields && !chosen) {
            return false;
        }
        for (ByteSource file : files) {
            file.keepForRereading();
        }
        rows = tables();
        try {
            if (promised && namesFields && rows().first() == null) {
                return true;
            }
            // Under a name such as hyp.txt it takes an id too. A pipe has no name to go by.
            boolean plausible = promised
                    || start.extension().isEmpty()
                    || firstRow().names().stream().anyMatch(JoinIds::isId);
            for (RawRow row : firstRows()) {
                if ((chosen && promised) || ((plausible || chosen) && side.isIn(row, options.columns()))) {
                    return true;
                }
            }
        } catch (BadInputException e) {
            if (promised && (json || namesFields)) {
                throw e;
            }
        }
        close();
        return false;
    }

    private List<RawRow> firstRows() throws IOException {
        Chunk chunk = rows().first();
        List<RawRow> first = new ArrayList<>();
        for (int i = 0; chunk != null && i < chunk.size(); i++) {
            try {
                first.add(chunk.row(i));
            } catch (BadRowException e) {
                // The run reports this row, or skips it.
            }
        }
        return first;
    }

    /** Spark writes an empty file for a part without rows. */
    private ByteSource firstWithContent() {
        for (ByteSource file : files) {
            if (file.size() != 0) {
                return file;
            }
        }
        return files.get(0);
    }

    private PeekedRows tables() {
        return each(file -> new TableFile(file, options, side));
    }

    private PeekedRows lines(TextFormat format) {
        return each(file -> new LineRows(file, options, format, side.textField()));
    }

    private PeekedRows each(Function<ByteSource, RowSource> reader) {
        return new PeekedRows(ConcatenatedRows.of(files.stream().map(reader).toList()));
    }
}
