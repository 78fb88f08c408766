package dev.assay.spi.format;

import dev.assay.Request.InputFormat;
import java.nio.charset.Charset;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How to read a file, where its bytes leave a choice.
 *
 * @param charset the encoding of text without a byte-order mark
 * @param sheet the sheet of a workbook, or the array of rows in a JSON object
 * @param known whether a text is the name of a wanted column
 * @param mayBeLines whether a file without a wanted column is plain text, with a row on each line
 * @param namedDocuments whether a file that is one text has its name as its id
 * @param firstLine above 1 where the file is a later part of a file of lines
 */
public record ReadOptions(
        @Nullable Charset charset,
        @Nullable String sheet,
        @Nullable InputFormat format,
        WantedColumns wanted,
        Predicate<String> known,
        boolean mayBeLines,
        boolean namedDocuments,
        long firstLine) {

    /** Returns the options for a file that is sure to have a format. */
    public ReadOptions as(InputFormat sure) {
        return new ReadOptions(charset, sheet, sure, wanted, known, mayBeLines, namedDocuments, firstLine);
    }

    /** Returns the options for a file that is sure to have columns, with these names among them. */
    public ReadOptions asTable(Predicate<String> names) {
        return new ReadOptions(charset, sheet, format, wanted, names, false, namedDocuments, firstLine);
    }
}
