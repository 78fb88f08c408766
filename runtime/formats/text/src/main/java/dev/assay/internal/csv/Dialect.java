package dev.assay.internal.csv;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.assay.spi.format.support.Limits;

/**
 * How a file sets its cells apart.
 *
 * @param quotes whether a double quote encloses a cell, or is text like any other
 * @param padded whether spaces follow the separator
 * @param crlf whether lines end as on Windows
 * @param guessed whether Assay, and not the user, said that quotes enclose cells
 */
record Dialect(char separator, boolean quotes, boolean padded, boolean crlf, boolean guessed) {
    /** The parser always has a quote character, and this one is no character in Unicode. */
    private static final char NO_QUOTE = '\uFFFF';

    /** Returns the dialect in which a file is first tried. */
    static Dialect trial(char separator) {
        return new Dialect(separator, true, false, false, false);
    }

    /** A lenient parser is for the first lines alone, which may stop within a cell. */
    CsvReader.CsvReaderBuilder parser(boolean lenient) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .quoteCharacter(quotes ? '"' : NO_QUOTE)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowExtraCharsAfterClosingQuote(lenient)
                .allowUnclosedQuote(lenient)
                .trimWhitespacesAroundQuotes(padded)
                .maxBufferSize(2 * Limits.ROW_BYTES);
    }
}
