package dev.assay.internal.tablefile;

import dev.assay.internal.csv.CsvFile;
import dev.assay.internal.jsonfile.JsonFile;
import dev.assay.internal.jsonlines.JsonLinesChunk;
import dev.assay.internal.lines.LineChunks;
import dev.assay.internal.textfile.Markup;
import dev.assay.internal.textfile.TextFile;
import dev.assay.spi.format.ReadOptions;
import dev.assay.spi.format.RowReader;
import dev.assay.spi.format.support.RecordReader;
import java.io.IOException;

/** Chooses the reader for a text with columns, by the format that was named, or else by its start and its name. */
public final class TableFile {
    private TableFile() {}

    /** Returns whether a file is uncompressed JSON Lines in UTF-8. */
    public static boolean isPlainJsonLines(TextFile text, ReadOptions options) {
        return text.isPlain() && TextLayout.of(text, options.format()) == TextLayout.JSON_LINES;
    }

    /** Returns whether a file is JSON that is more than a row on each line. */
    public static boolean isJsonDocument(TextFile text) {
        return TextLayout.of(text, null) == TextLayout.JSON;
    }

    public static RowReader open(TextFile text, ReadOptions options) throws IOException {
        return switch (TextLayout.of(text, options.format())) {
            case JSON_LINES -> new LineChunks(text.utf8(), options.firstLine(), JsonLinesChunk::new, null);
            case JSON -> new RecordReader(new JsonFile(text, options).open());
            case DELIMITED -> {
                if (options.format() == null && Markup.starts(text)) {
                    throw Markup.refusal(text.name());
                }
                yield new RecordReader(CsvFile.open(text, options.format(), options.known()));
            }
        };
    }
}
