package dev.assay.internal.tablefile;

import dev.assay.internal.csv.CsvFile;
import dev.assay.internal.fields.Side;
import dev.assay.internal.jsonfile.JsonFile;
import dev.assay.internal.jsonlines.JsonLinesRows;
import dev.assay.internal.records.BinaryFormat;
import dev.assay.internal.records.RecordReader;
import dev.assay.internal.rows.ByteSource;
import dev.assay.internal.rows.ReadOptions;
import dev.assay.internal.rows.RowReader;
import dev.assay.internal.rows.RowSource;
import dev.assay.internal.textfile.FileSignature;
import dev.assay.internal.textfile.Markup;
import dev.assay.internal.textfile.TextFile;
import java.io.IOException;
import java.util.ServiceLoader;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the reader for a file of rows, by the format that was named, or else by its first bytes and its name.
 *
 * @param known whether a text is the name of a column that is wanted, by which a header is told from a title
 */
public record TableFile(ByteSource source, ReadOptions options, Side side, Predicate<String> known)
        implements RowSource {
    public TableFile(ByteSource source, ReadOptions options, Side side) {
        this(source, options, side, new KnownColumns(options.columns().values()));
    }

    /** Returns whether a file is uncompressed JSON Lines in UTF-8. */
    public static boolean isPlainJsonLines(TextFile text, ReadOptions options) {
        return text.isPlain() && TextLayout.of(text, options.format()) == TextLayout.JSON_LINES;
    }

    /** Returns whether a file is JSON that is more than a row on each line. */
    public static boolean isJsonDocument(TextFile text) {
        return TextLayout.of(text, null) == TextLayout.JSON;
    }

    /** Returns the format that is not text and reads this file, if there is one. */
    public static @Nullable BinaryFormat binaryFormat(ByteSource source) throws IOException {
        byte[] head = source.head();
        // Text, the common case, is spared the search for other jars.
        if (FileSignature.of(head) != null) {
            for (BinaryFormat binary : ServiceLoader.load(BinaryFormat.class, BinaryFormat.class.getClassLoader())) {
                if (binary.recognises(head)) {
                    return binary;
                }
            }
        }
        return null;
    }

    @Override
    public String name() {
        return source.name();
    }

    @Override
    public void keepForRereading() throws IOException {
        source.keepForRereading();
    }

    @Override
    public RowReader open() throws IOException {
        BinaryFormat binary = binaryFormat(source);
        if (binary != null) {
            return new RecordReader(binary.open(name(), source.file(), options, known));
        }
        TextFile text = new TextFile(source, options);
        return switch (TextLayout.of(text, options.format())) {
            case JSON_LINES -> HarnessFilters.watch(new JsonLinesRows(text.utf8(), 1).open(), text, options);
            case JSON -> new RecordReader(new JsonFile(text, known, options, side).open());
            case DELIMITED -> {
                if (options.format() == null && Markup.starts(text)) {
                    throw Markup.refusal(name());
                }
                yield new RecordReader(CsvFile.open(text, options.format(), known));
            }
        };
    }
}
