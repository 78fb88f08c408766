package dev.assay.internal.formats;

import dev.assay.InputException;
import dev.assay.Request.InputFormat;
import dev.assay.internal.plaintext.DocumentRow;
import dev.assay.internal.plaintext.LineRows;
import dev.assay.internal.plaintext.TextDoubts;
import dev.assay.internal.tablefile.TableFile;
import dev.assay.internal.textfile.FileSignature;
import dev.assay.internal.textfile.Markup;
import dev.assay.internal.textfile.TextFile;
import dev.assay.spi.format.ByteSource;
import dev.assay.spi.format.Chunk;
import dev.assay.spi.format.FileFormat;
import dev.assay.spi.format.RawRow;
import dev.assay.spi.format.ReadOptions;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.WantedColumns;
import dev.assay.spi.format.support.FileNames;
import dev.assay.spi.format.support.ParsedRow;
import dev.assay.spi.format.support.RecordReader;
import java.io.IOException;

/** Text, packed or not: JSON Lines, JSON, CSV, TSV, or plain lines. It also names the binary formats that it refuses. */
public final class TextFormat implements FileFormat {
    private static final int ROWS_LOOKED_AT = 64;

    @Override
    public boolean recognises(ByteSource file) throws IOException {
        return FileSignature.isForText(file.head());
    }

    @Override
    public RowReader open(ByteSource file, ReadOptions options) throws IOException {
        TextFile text = new TextFile(file, options);
        InputFormat named = options.format();
        String field = options.wanted().textField();
        if (field == null || FileNames.hasColumns(named)) {
            return TableFile.open(text, options);
        }
        if (named == InputFormat.DOCUMENT) {
            return new RecordReader(new DocumentRow(text, field, options.namedDocuments()));
        }
        if (named != null || FileNames.format(text.name()) == InputFormat.TRN) {
            return LineRows.open(text, named == null ? InputFormat.TRN : named, field, InputFormat.TEXT);
        }
        if (!options.mayBeLines()) {
            return TableFile.open(text, options);
        }
        if (Markup.isNamed(text)) {
            throw Markup.refusal(text.name());
        }
        if (isTable(file, text, options)) {
            return TableFile.open(text, options);
        }
        TextDoubts.refuseRowsAsText(text, field, options.known());
        return LineRows.open(text, InputFormat.TEXT, field, TextDoubts.resemblance(text));
    }

    @Override
    public boolean splitsAtLineEnds(ByteSource file, ReadOptions options) throws IOException {
        try {
            return TableFile.isPlainJsonLines(new TextFile(file, options), options);
        } catch (InputException e) {
            // It is no text. Reading it gives the same error, in its usual place.
            return false;
        }
    }

    /** A model's answers may themselves be JSON or CSV, so a file is a table only if it has a column for its field. */
    private static boolean isTable(ByteSource file, TextFile text, ReadOptions options) throws IOException {
        WantedColumns wanted = options.wanted();
        boolean promised = FileNames.format(text.name()) != null;
        boolean json = TableFile.isJsonDocument(text);
        boolean namesFields = TextDoubts.namesFields(text, options.known());
        if (!promised && !json && !namesFields && !wanted.areNamed()) {
            return false;
        }
        file.keepForRereading();
        try (RowReader table = TableFile.open(text, options)) {
            Chunk first = table.next(ROWS_LOOKED_AT);
            if (first == null) {
                return promised && namesFields;
            }
            for (RawRow row : ParsedRow.goodRows(first)) {
                // A file with a name such as hyp.txt must also have an id column. A pipe has no name to go by.
                boolean plausible = promised
                        || text.extension().isEmpty()
                        || wanted.areNamed()
                        || row.names().stream().anyMatch(wanted::isId);
                if ((wanted.areNamed() && promised) || (plausible && wanted.areIn(row))) {
                    return true;
                }
            }
        } catch (InputException e) {
            if (promised && (json || namesFields)) {
                throw e;
            }
        }
        return false;
    }
}
